import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from noting import noted, turns_of, words_by_id

from hustings.analysis.notes.taker import with_notes
from hustings.schemas.side_stream import Noted

RENTS = "<claim>Rents in the harbour district have doubled under this council</claim>."


def test_a_premise_supports_the_claim_that_it_is_given_for():
    (only,) = noted("VOSS: <claim>We must raise police pay</claim>, because <premise>officers are leaving</premise>.")
    (link,) = only.notes.relations
    assert (link.source, link.label, link.target) == ("d/0/argument/34", "support", "d/0/argument/0")


def test_links_beat_the_baselines_on_the_test_split(hustings, shared):
    result = hustings("evaluate", "links", shared / "corpus/test.jsonl", "--format=json", "--true-spans-only")
    scores = json.loads(result.stdout)["true spans"]
    ours = scores.pop("Hustings")
    assert ours["link"] >= max(each["link"] for each in scores.values()) + 0.05
    assert min(ours["attack"], ours["across turns"]) > 0


@pytest.mark.parametrize(
    ("later", "repeats"),
    [
        ("As I said, <claim>under this council, harbour district rents doubled</claim>.", True),
        ("<claim>Rents in the harbour district have not doubled under this council</claim>.", False),
        ("<claim>Rents in the harbour district have fallen under this council</claim>.", False),
        ("<claim>The council should plant trees in the harbour</claim>.", False),
    ],
)
def test_a_repeat_points_back_within_a_debate_and_across_two(later, repeats):
    within = noted(f"VOSS: {RENTS}\nVOSS: {later}")[1]
    *_, across = with_notes(map(Noted, [*turns_of(f"VOSS: {RENTS}", "first"), *turns_of(f"VOSS: {later}", "second")]))
    found = [[repeat.earlier.id for repeat in each.notes.repeats] for each in (within, across)]
    assert found == ([["d/0/argument/0"], ["first/0/argument/0"]] if repeats else [[], []])


def test_other_figures_make_another_statement():
    claim = "VOSS: <claim>The city lost {} harbour jobs to the new port</claim>."
    debate = noted("\n".join(claim.format(figure) for figure in ("4,000", "9,000", "4000")))
    assert [[repeat.earlier.turn for repeat in each.notes.repeats] for each in debate] == [[], [], [0]]


def test_sentences_are_ranked_by_what_they_hold_whether_or_not_they_argue():
    (only,) = noted(
        "VOSS: The <organization>Audit Office</organization> found that rents rose 40% in <date>2019</date>, faster "
        "than wages. One in five families has left the city. Did rents really rise 40% in the city? "
        "You have two minutes to reply. I love <law>Article 50</law> and this city."
    )
    sentences, text = only.notes.sentences, only.turn.text
    assert [(reason.label, text[reason.start : reason.end]) for reason in sentences[0].reasons] == [
        ("source", "Audit Office"),
        ("figure", "40%"),
        ("date", "2019"),
        ("comparison", "faster than"),
    ]
    worth = [sentence.worth for sentence in sentences]
    assert worth[0] > worth[1] > worth[2] > worth[3] == worth[4] == 0


def test_a_quotation_reaches_back_to_what_its_pronouns_stand_for():
    debate = noted("""
        CHAIR: What of <person>Moreno</person>? The budget is due.
        VOSS: He cut it twice. <person>Moreno</person> said he would. That was wrong. Buses matter.
    """)
    words = words_by_id(debate)
    assert [[words[name] for name in sentence.context] for sentence in debate[1].notes.sentences] == [
        ["What of Moreno?", "The budget is due."],
        [],
        ["Moreno said he would."],
        [],
    ]


WORDS = st.lists(
    st.sampled_from(["Mr.", "Ohio", "rose", "40%", "he", ".", "U.S.", "'s", "İ", "🙂", "the", "Jr"]),
    min_size=1,
    max_size=4,
)
PARTS = st.tuples(st.sampled_from(["", "claim", "premise", "person", "location", "law", "date"]), WORDS.map(" ".join))
TURNS = st.tuples(st.sampled_from(["", "OHIO", "Mr.", "🙂"]), st.lists(PARTS, min_size=1, max_size=7))


@settings(max_examples=60)
@given(st.lists(TURNS, min_size=1, max_size=5), st.integers(0, 5))
def test_notes_name_only_what_exists_and_are_the_same_after_a_restart(turns, stored):
    lines = (f"{who}: {' '.join(f'<{tag}>{it}</{tag}>' if tag else it for tag, it in said)}" for who, said in turns)
    debate = noted("\n".join(lines))
    words = words_by_id(debate)
    for turn, notes in ((each.turn, each.notes) for each in debate):
        assert "".join(words[it.id] for it in notes.sentences).replace(" ", "") == turn.text.replace(" ", "")
        assert {end for link in notes.relations for end in (link.source, link.target)} <= words.keys()
        assert len([it for it in notes.references if it.entity in words]) == len(turn.entities)
    assert list(with_notes([*debate[:stored], *(Noted(each.turn) for each in debate[stored:])])) == debate
