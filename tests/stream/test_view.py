import json

from hypothesis import given
from hypothesis import strategies as st

from hustings.analysis.desk.desk import Desk
from hustings.schemas.actions import NameSpeaker, Place, Reassign
from hustings.schemas.events import expand, retraction
from hustings.schemas.inline import render
from hustings.schemas.messages import OpenTurns, TaggedTurn
from hustings.schemas.spans import Span
from hustings.stream.timeline import Cursor, Timeline
from hustings.stream.view import View

TEXT = "Leeds needs trams, since buses are full"


def record(number=0, text=TEXT, arguments=((0, 17, "claim"),), entities=((0, 5, "location"),)):
    def spans(layer):
        return [Span(start=start, end=end, label=label) for start, end, label in layer]

    return TaggedTurn(
        debate="d", turn=number, text=text, model="", arguments=spans(arguments), entities=spans(entities)
    )


def feed(view, events):
    return [next(iter(view.take(event.model_dump_json())), None) for event in events]


def tagged(turns):
    return [render(turn.event.text, turn.annotation) for turn in turns if turn]


def test_a_final_turn_is_given_when_its_last_span_is_in():
    first, second, last = feed(View(), expand(record()))
    assert first is second is None
    assert tagged([last]) == ["<claim><location>Leeds</location> needs trams</claim>, since buses are full"]


def test_a_turn_without_spans_is_given_at_once():
    assert tagged(feed(View(), expand(record(arguments=(), entities=())))) == [TEXT]


def test_the_provisional_turn_stands_until_the_final_one_is_whole():
    view = View()
    feed(view, expand(record(text="Leeds needs", arguments=()), final=False))
    *early, last = expand(record())
    feed(view, early)
    assert tagged(view.open_turns()) == ["<location>Leeds</location> needs"]
    feed(view, [last, *expand(record(), final=False)])
    assert view.open_turns() == []


def test_provisional_events_are_replaced_and_retracted():
    view = View()
    feed(view, expand(record(text="Leeds needs", arguments=[(0, 11, "premise")]), final=False))
    turn, argument, entity = expand(record(), final=False)
    feed(view, [turn, argument, retraction(entity)])
    assert tagged(view.open_turns()) == ["<claim>Leeds needs trams</claim>, since buses are full"]
    feed(view, [retraction(turn)])
    assert view.open_turns() == []


def test_spans_that_outrun_the_text_or_each_other_still_nest():
    view = View()
    arguments = [(0, 11, "claim"), (6, 17, "claim"), (25, 90, "premise"), (95, 99, "claim")]
    feed(view, expand(record(arguments=arguments, entities=[(6, 17, "law")]), final=False))
    assert tagged(view.open_turns()) == ["<claim>Leeds needs</claim> trams, since <premise>buses are full</premise>"]


def test_a_reconnection_repeats_nothing_and_loses_nothing():
    view = View()
    feed(view, [*expand(record(2)), *expand(record(5), final=False), *list(expand(record(1)))[:2]])
    view.restart()
    assert view.open_turns() == []
    assert [turn.event.turn for turn in feed(view, [*expand(record(2)), *expand(record(1))]) if turn] == [1]


def test_unknown_types_and_fields_are_ignored():
    view = View()
    (turn,) = expand(record(arguments=(), entities=()))
    assert view.take(json.dumps({**turn.model_dump(), "type": "applause"})) == []
    assert view.take("not JSON") == []
    assert tagged(view.take(json.dumps({**turn.model_dump(), "mood": "calm"}))) == [TEXT]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(2, len(TEXT)), st.integers(0, 30), st.booleans())))
def test_the_view_ends_up_as_the_timeline_stands(steps):
    timeline, cursor, view = Timeline(str), Cursor(), View()
    for number, length, start, final in steps:
        turn = record(number, TEXT[:length], [(start % (length - 1), length, "claim")], ())
        if final:
            timeline.add_turn(turn)
        else:
            timeline.add_open_turns(OpenTurns(debate="d", first=number, turns=(turn,)))
            timeline.add_open_tags(turn)
        for message in cursor.advance(timeline):
            view.take(message)
        shown = [
            words
            for turn in view.open_turns()
            for words in (turn.event.text, *(turn.event.text[s.start : s.end] for s in turn.annotation.arguments))
        ]
        assert sorted(shown) == sorted(event.text for event, _ in timeline.provisional.values())
        assert view.finished.keys() == timeline.finished


def test_a_corrected_turn_is_given_again_once_in_its_speakers_parts():
    desk, view = Desk("d"), View()
    desk.add_turn(record())
    feed(view, expand(record()))
    place = Place(turn=0, seen=TEXT, start=19, end=19)
    desk.add_action(Reassign(debate="d", author="A", kind="split", place=place, name="Speaker 2"))
    desk.add_action(NameSpeaker(debate="d", author="A", label="speaker 2", name="Okafor"))
    messages = [event.model_dump_json() for event in desk.changes()]
    parts = [turn for message in messages * 2 for turn in view.take(message)]
    assert tagged(parts) == ["<claim><location>Leeds</location> needs trams</claim>,", "since buses are full"]
    assert [(turn.event.speaker, turn.corrected) for turn in parts] == [("", True), ("Okafor", True)]
