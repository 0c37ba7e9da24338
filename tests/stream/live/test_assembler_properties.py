"""However the same speech is split, retried or corrected, it gives the turns that an archive of it gives."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.schemas.captions import Caption
from hustings.schemas.speech import Speech
from hustings.stream.live.assembler import Assembler
from hustings.stream.live.floor import LONGEST_TURN
from hustings.stream.readers.fragments import Fragment
from hustings.stream.readers.turns import assemble

SENTENCES = [
    "Good evening.",
    "Here is my plan: run every route until 10:30.",
    "No.",
    "(APPLAUSE)",
    "Ms. Calderón says it costs < 2 percent (or less).",
    "We can’t [ crosstalk ] pay for it?",
    "We should do it",
]
speech = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=4).map(" ".join)
entries = st.lists(
    st.tuples(st.sampled_from(["WHITLOCK", "TOM OKAFOR", "DR. RUIZ", ""]), speech), min_size=1, max_size=6
)


def turns_of(captions):
    assembler = Assembler("d")
    turns = [turn for fields in captions for turn in assembler.add(Caption(debate="d", **fields), 0)]
    return [Speech(**dict(turn)) for turn in turns + assembler.finish()]


def archived(script):
    return assemble([Fragment(text, speaker) for speaker, text in script], {})


def marked(script):
    return " ".join(f">> {speaker}: {text}" if speaker else f">> {text}" for speaker, text in script)


def split(sequence, random):
    cuts = sorted(random.sample(range(1, len(sequence)), random.randrange(len(sequence))))
    return [sequence[start:stop] for start, stop in pairwise([0, *cuts, len(sequence)])]


@given(entries, st.randoms(use_true_random=True))
def test_keystrokes_split_anywhere_and_corrected(script, random):
    captions = []
    for keys in split(marked(script), random):
        captions.append(keys)
        if keys[-1].islower() and random.random() < 0.3:
            captions += ["xq z", "\b\b", "\b\b"]
    assert turns_of({"text": keys, "typed": True} for keys in captions) == archived(script)


@given(entries, st.randoms(use_true_random=True))
def test_captions_split_between_words_retried_and_out_of_order(script, random):
    parts = [" ".join(words) for words in split(marked(script).split(), random)]
    sent = [
        (seq + random.uniform(0, 5), {"seq": seq, "text": text, "rolling": False})
        for seq, text in enumerate(parts, 1)
        for _ in range(random.randint(1, 3))
    ]
    assert turns_of(fields for _, fields in sorted(sent, key=lambda pair: pair[0])) == archived(script)


@given(entries.filter(lambda script: all(speaker for speaker, _ in script)), st.randoms(use_true_random=True))
def test_timed_words_with_interim_results_keep_the_archives_times(script, random):
    spoken = [(speaker, word) for speaker, text in script for word in text.split()]
    words = [{"text": word, "speaker": who, "start": n, "end": n + 0.5} for n, (who, word) in enumerate(spoken)]
    captions = [
        fields
        for part in split(words, random)
        for fields in ({"words": [{"text": "um", "speaker": "X"}, *part], "final": False}, {"words": part})
    ]
    assert turns_of(captions) == assemble([Fragment(**word) for word in words], {})


@settings(max_examples=10)
@given(st.randoms(use_true_random=True))
def test_the_length_limit_falls_alike_however_the_text_is_split(random):
    text = " ".join(random.choices(SENTENCES[:3], k=850))
    cuts = [0, *sorted(random.sample(range(len(text)), 300)), len(text)]
    parts = turns_of({"text": text[start:stop], "typed": True} for start, stop in pairwise(cuts))
    assert len(parts) > 1
    assert parts == turns_of([{"text": text}])


KEYS = [">>", ">", " ", "\n", "\b", ":", ".", "[", "]", "(", ")", "ANA", "Tom Okafor", "applause", "we", "♪", "\0", ","]
keys = st.one_of(st.lists(st.sampled_from(KEYS), max_size=12).map("".join), st.text(max_size=8))
seconds = st.none() | st.integers(0, 9)
timed = {"start": seconds, "end": seconds, "speaker": st.sampled_from([None, None, "", "ANA", " "])}
anything = st.builds(
    Caption,
    debate=st.just("d"),
    text=keys,
    words=st.just(()) | st.lists(st.fixed_dictionaries({"text": keys, **timed}), max_size=3),
    final=st.booleans(),
    typed=st.booleans(),
    close=st.sampled_from([False] * 9 + [True]),
    seq=st.none() | st.integers(0, 5),
    id=st.sampled_from([None, None, "a", "b"]),
    feed=st.sampled_from(["", "other"]),
    **timed,
)


@settings(max_examples=300)
@given(st.lists(st.tuples(anything, st.sampled_from([0, 0, 1, 10])), max_size=12))
def test_any_captions_give_well_formed_turns_and_looking_changes_nothing(script):
    watched, unwatched, turns, at = Assembler("d"), Assembler("d"), [], 0
    for caption, pause in script:
        at += pause
        closed = watched.add(caption, at)
        assert closed == unwatched.add(caption, at)
        assert watched.deadline is not None or not watched.open_turns()
        turns += closed
    preview = watched.open_turns()
    assert preview == unwatched.finish()
    for number, turn in enumerate(turns + preview):
        assert turn.turn == number
        assert 0 < len(turn.text) <= LONGEST_TURN
        assert turn.text == " ".join(turn.text.split())
        assert "\b" not in turn.text
        offsets = [-1, *(offset for offset, _ in turn.times), len(turn.text)]
        assert all(before < after for before, after in pairwise(offsets))
