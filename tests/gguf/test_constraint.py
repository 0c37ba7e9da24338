import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.gguf.answers import ConstrainedAnswer
from hustings.gguf.constraint import Constraint, State
from hustings.gguf.drafts import guesses
from hustings.gguf.vocabulary import Vocabulary
from hustings.schemas.inline import validate
from hustings.schemas.spans import ARGUMENTS, ENTITIES

MERGED = [b".</", b"></", b" <", b"><", b">.", b"claim", b"person", b"ab", b" a", b"a<", "é".encode()]
VOCABULARY = Vocabulary([b"", *(bytes([byte]) for byte in range(256) if byte != 4), *MERGED], [b"[END]"])
SOURCES = st.text("ab .,>é🙂<\x04\n", max_size=30).map(lambda text: VOCABULARY.copyable(f"A: {text}".strip()))


def tokenize(text):
    return VOCABULARY.longest_first(text, len(text))


def constraint(source):
    return Constraint(source, ARGUMENTS, ENTITIES)


@given(SOURCES, st.integers(0, 2**32))
def test_whatever_the_model_prefers_the_answer_is_the_source_with_valid_tags(source, seed):
    random, answer = (
        np.random.default_rng(seed),
        ConstrainedAnswer(constraint(source), VOCABULARY, tokenize, b"<person>A"),
    )
    while answer.choose(random.random(len(VOCABULARY.spellings), np.float32)) is not None:
        draft = answer.draft(6, random.random())
        assert len(draft) <= 6
    validity = validate(answer.writing.text.decode(), source)
    assert validity.text_preserved and validity.well_formed


@given(SOURCES, st.randoms(use_true_random=False))
def test_the_walk_finds_exactly_the_legal_tokens(source, random):
    rules, state = constraint(source), State()
    for _ in range(12):
        legal = [token for token, spelling in enumerate(VOCABULARY.spellings) if rules.advance(state, spelling)]
        assert sorted(rules.legal_tokens(state, VOCABULARY)) == legal
        state = rules.advance(state, VOCABULARY.spellings[random.choice(legal)])
        if rules.ending(state) is not None:
            break


@given(st.lists(st.sampled_from(["And", "we", "Ohio", "of", "Mr", "1999", ".", ",", "é", '"']), min_size=1))
def test_the_guesses_alone_make_a_valid_answer(words):
    source = " ".join(words).replace(" .", ".")
    rules = constraint(source)
    steps = list(guesses(rules, State(), b""))
    written = b"".join(step for step, _ in steps)
    validity = validate((written + rules.ending(rules.advance(State(), written))).decode(), source)
    assert validity.text_preserved and validity.well_formed
    assert all(0 < chance <= 1 for _, chance in steps)


def test_a_draft_ends_at_the_first_real_choice():
    answer = ConstrainedAnswer(constraint("A: we met in Ohio today"), VOCABULARY, tokenize, b"<person>A</person>:")
    drafts = [b"".join(VOCABULARY.spellings[token] for token in answer.draft(99, least)) for least in (0.6, 0)]
    assert drafts[0] == b"<person>A</person>: we met in <"
    assert drafts[1].endswith(b"> today")


@pytest.mark.parametrize(
    ("written", "legal"),
    [
        (b"<claim><location>Ohio</location> won</claim>.", True),
        (b"Ohio <premise>won.</", True),
        (b"Iowa", False),
        (b"Oh<claim>", False),
        (b"<claim></", False),
        (b"<claim>Ohio <premise>", False),
        (b"<location><claim>", False),
        (b"<claim><location>Ohio</claim>", False),
        (b"<claim>Ohio </", False),
        (b"<opinion>", False),
    ],
)
def test_the_grammar(written, legal):
    assert bool(constraint("Ohio won.").advance(State(), written)) == legal


def test_text_that_cannot_be_copied_is_stood_in_for():
    assert VOCABULARY.copyable("a <b> \x04 [END] é") == "a ~b> ~ ~END] é"
