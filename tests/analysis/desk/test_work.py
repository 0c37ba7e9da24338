"""Actions laid over a debate, with no broker."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from noting import noted

from hustings.analysis.desk.desk import Desk
from hustings.api import export
from hustings.schemas.actions import ACTION, Prepare
from hustings.schemas.brief import Brief, Check, Person
from hustings.schemas.desk_events import ItemEvent
from hustings.schemas.errors import Conflict, InputError
from hustings.schemas.inline import render
from hustings.schemas.messages import TaggedTurn
from hustings.schemas.speech import Speech

SCRIPT = """
    Speaker 1: Welcome 👏🏽 to <location>Leeds</location>. Who runs the ferries?
    Speaker 2: <claim>We must hire fifteen officers</claim>, because <premise>crime has doubled in <location>Hull</location></premise>. The WHO agrees. No it has not.
"""  # noqa: E501
DEBATE = noted(SCRIPT)


class Table:
    """A desk, with Kafka's part played by a list."""

    def __init__(self, debate=DEBATE, log=()):
        self.desk, self.shown, self.log = Desk(debate[0].turn.debate), {}, []
        self.texts = {each.turn.turn: each.turn.text for each in debate}
        for each in debate:
            self.desk.add_turn(each.turn)
            self.desk.add_analysis(each.notes)
        self.store(*log)

    def draft(self, kind, words=None, turn=1, author="A", **fields):
        if words is not None:
            start = (seen := self.texts[turn]).index(words)
            fields["place"] = {"turn": turn, "seen": seen, "start": start, "end": start + len(words)}
        return self.desk.checked(ACTION.validate_python({"kind": kind, "debate": "d", "author": author, **fields}))

    def store(self, *actions):
        for action in actions:
            self.log.append(action)
            self.desk.add_action(action)
        self.shown |= {event.id: event for event in self.desk.changes()}
        self.texts |= {event.turn: event.text for event in self.of("revision")}

    def do(self, *arguments, **fields):
        self.store(action := self.draft(*arguments, **fields))
        return action

    def of(self, kind):
        return [it for it in self.shown.values() if it.type == kind and getattr(it, "status", "") != "gone"]

    def lines(self, original=False):
        return [f"{it.turn.speaker}: {render(it.turn.text, it.turn)}" for it in self.desk.exported(original)]


def test_corrections_lie_over_the_models_result_which_is_kept():
    table = Table()
    before = table.lines()
    table.do("name", label="speaker 2", name="Okafor")
    table.do("words", "fifteen", text="fifty more")
    table.do("split", "No it", name="Rowe")
    table.do("tag", "WH", label="organization")
    table.do("untag", "Hull", label="location")
    assert table.lines()[1:] == [
        "Okafor: <claim>We must hire fifty more officers</claim>, because <premise>crime has doubled in Hull</premise>."
        " The <organization>WHO</organization> agrees.",
        "Rowe: No it has not.",
    ]
    assert table.lines(original=True) == before
    for action in table.log[::-1]:
        table.do("undo", target=action.id)
    assert table.lines() == before


def test_of_two_edits_at_once_both_count_unless_they_touch_the_same_words():
    table = Table()
    edits = [table.draft("words", old, text=new) for old, new in (("fifteen", "5"), ("Hull", "York"), ("fifteen", "9"))]
    table.store(*edits)
    assert table.texts[1].startswith("We must hire 5 officers, because crime has doubled in York.")
    with pytest.raises(Conflict, match="changed since you began"):
        table.desk.decided(edits[2])
    table.do("words", "hire 5", text="sack 5")
    with pytest.raises(Conflict, match="undo that change first"):
        table.draft("undo", target=edits[0].id)


def test_two_people_who_flag_and_note_at_once_make_one_item():
    table = Table()
    table.store(
        table.draft("flag", "crime"),
        table.draft("flag", "officers", author="B"),
        table.draft("note", "Hull", text="one"),
        table.draft("note", "We", author="B", text="two"),
    )
    table.store(*table.log)  # each was sent twice
    table.do("words", "We must", text="Look. We must")
    (item,) = table.of("item")
    assert (item.flagged_by, [note.text for note in item.notes]) == (("A", "B"), ["one", "two"])
    assert item.text == "We must hire fifteen officers, because crime has doubled in Hull."


def test_a_sentence_is_flagged_while_it_is_spoken_and_placed_when_its_turn_is_final():
    table = Table(DEBATE[:1])
    for author, heard in (("A", "We must hire"), ("B", "We must hire fifty")):
        table.texts[1] = heard
        table.do("flag", heard, author=author, speaker="Speaker 2")
    table.do("note", item=table.of("item")[0].item, text="How many?")
    assert [(it.turn, it.start, it.text) for it in table.of("item")] == [(1, None, "We must hire fifty")]
    assert b"How many?" in export(table.desk.exported(original=False), "queue")
    table.desk.add_turn(DEBATE[1].turn)
    table.store()
    (item,) = table.of("item")
    assert (item.start, item.text[-8:], item.flagged_by, len(item.notes)) == (0, "in Hull.", ("A", "B"), 1)


def test_suggestions_follow_the_debate_file_and_spare_moderators():
    table, check = Table(), Check(claim="Crime has doubled in Hull", rating="False", link="https://example.org/1")
    brief = Brief(watchlist=("ferry", "WHO"), checks=(check, Check(claim="Hull has a fine bridge")))
    table.store(Prepare(debate="d", author="A", brief=brief))
    found = {item.text[:9]: (item.watched, item.checks) for item in table.of("item")}
    assert found == {"Who runs ": (("ferry",), ()), "We must h": ((), (check,)), "The WHO a": (("WHO",), ())}
    chair = Person(name="Chair", aliases=("SPEAKER 1",), moderator=True)
    table.store(Prepare(debate="d", author="A", brief=brief.model_copy(update={"roster": (chair,)})))
    assert {item.turn for item in table.of("item")} == {1}


def test_the_overlay_keeps_the_words_that_were_approved():
    table = Table()
    table.do("flag", "WHO")
    assert table.of("desk")[0].on_air is None
    approval = table.do("air", "WHO")
    table.do("words", "agrees", text="lies")
    assert table.of("desk")[0].on_air.text == "The WHO agrees."
    table.do("undo", target=approval.id)
    assert table.of("desk")[0].on_air is None


@pytest.mark.parametrize(
    ("kind", "words", "fields", "cause"),
    [
        ("tag", "crime", {"label": "joke"}, "a label is one of"),
        ("split", "We", {"name": "X"}, "between two of its words"),
        ("words", DEBATE[1].turn.text, {"text": " "}, "keep some words"),
        ("flag", None, {}, "give the item"),
        ("flag", None, {"item": "9-0-0"}, "no longer in the queue"),
        ("undo", None, {"target": "x"}, "no action x"),
    ],
)
def test_refusals_name_the_cause(kind, words, fields, cause):
    with pytest.raises(InputError, match=cause):
        Table().draft(kind, words, **fields)


def test_work_moves_to_the_official_words_and_the_rest_is_listed():
    table = Table()
    table.do("note", "doubled", text="Source?")
    table.do("words", "fifteen", text="fifty")
    table.do("tag", "The WHO agrees", label="premise")
    table.do("flag", "ferries", turn=0)
    official = [
        Speech(speaker="CHAIR", text="Order! Welcome to Leeds."),
        Speech(speaker="OKAFOR", text="We must hire fifteen officers because crime in Hull has doubled."),
        Speech(speaker="OKAFOR", text="And the WHO agrees. No, it has not."),
    ]
    _, actions = table.desk.moved_to("d", official)
    moved = Table(noted("\n".join(f"{turn.speaker}: {turn.text}" for turn in official)), actions)
    assert moved.lines()[1:] == [
        "OKAFOR: We must hire fifty officers because crime in Hull has doubled.",
        "OKAFOR: And <premise>the WHO agrees</premise>. No, it has not.",
    ]
    assert {(item.turn, item.text[:18]) for item in moved.of("item")} == {
        (1, "We must hire fifty"),
        (None, "Who runs the ferri"),
    }
    with pytest.raises(InputError, match="not a transcript of d"):
        table.desk.moved_to("d", [Speech(text="Quite another evening altogether, somewhere else.")])


def test_a_note_stays_text_in_a_spreadsheet_and_a_page():
    table = Table()
    item = table.do("note", "WHO", author="=1+1", text="</script>").item
    table.do("done", item=item, rating="=cmd()</script>")
    turns = table.desk.exported(original=False)
    assert b",=" not in export(turns, "queue") + export(turns, "csv") and b"'=cmd" in export(turns, "queue")
    assert b"</script>" not in export(turns, "claimreview")


STEPS = st.tuples(
    st.sampled_from(["words", "tag", "untag", "split", "reassign", "flag", "note", "undo", "redo"]),
    st.integers(0, 120),
    st.integers(0, 40),
    st.sampled_from(["claim", "premise", "person", "location"]),
    st.sampled_from(["", " ", "x", "Yes. And", "🙂 $5", "\n", ". . ."]),
)


@settings(max_examples=150)
@given(st.lists(st.lists(STEPS, min_size=1, max_size=2), max_size=6))
def test_any_actions_leave_a_well_formed_turn_and_a_late_reader_agrees(rounds):
    table = Table()
    for at_once in rounds:
        drafts = []
        for kind, start, length, label, text in at_once:
            seen = table.texts[1]
            place = {"turn": 1, "seen": seen, "start": min(start, len(seen)), "end": min(start + length, len(seen))}
            target = table.log[start % len(table.log)].id if table.log else "none"
            try:
                fields = {"text": text if kind == "words" else "n", "name": "N", "label": label, "target": target}
                drafts.append(table.draft(kind, place=place, **fields))
            except InputError:
                continue
        table.store(*drafts)
    late = Table(log=table.log)
    for kind in ("revision", "item", "action"):
        assert set(map(repr, late.of(kind))) == set(map(repr, table.of(kind)))
    turns = late.desk.exported(original=False)
    assert "".join("".join(it.turn.text for it in turns[1:]).split()) == "".join(table.texts[1].split())
    for each in turns:
        TaggedTurn.model_validate_json(each.turn.model_dump_json())
        assert all(0 <= span.start < span.end <= len(each.turn.text) for span in each.turn.spans_by_id().values())
    notes = [it.id for it in late.of("action") if it.kind == "note" and not it.undone]
    assert sum(len(item.notes) for each in turns for item in each.of_kind(ItemEvent)) == len(notes)
    assert export(turns, "csv")
