import json

from hustings.analysis.mentions import analyse
from hustings.schemas.events import EVENT
from hustings.schemas.messages import OpenTurns, TaggedTurn, Turn
from hustings.schemas.side_stream import AnalysedResolution, Attachment, TurnLinks, TurnPolicy
from hustings.schemas.spans import Span
from hustings.stream.timeline import Cursor, Timeline
from hustings.stream.view import View

OHIO = Span(start=0, end=4, label="location")


def tagged(text="Ohio won.", **fields):
    return TaggedTurn(debate="d", turn=0, model="m", text=text, **fields)


def spoken(*texts):
    return OpenTurns(debate="d", first=0, turns=[Turn(debate="d", text=text) for text in texts])


def news(cursor, timeline):
    return [(event["id"], event["final"]) for event in map(json.loads, cursor.advance(timeline))]


def test_the_first_record_wins_and_its_analysis_follows_it():
    timeline, first = Timeline(str), tagged(entities=[OHIO])
    timeline.add_analysis(analyse(first))
    assert timeline.final == []
    timeline.add_turn(first)
    timeline.add_turn(tagged(arguments=[Span(start=0, end=8, label="claim")]))
    timeline.add_analysis(analyse(first))
    assert news(Cursor(), timeline) == [("d/0", True), ("d/0/entity/0", True), ("d/0/analysis", True)]


def test_a_viewer_gets_only_what_changed_and_a_correction_withdraws_its_tags():
    timeline, cursor = Timeline(str), Cursor()
    timeline.add_open_turns(spoken("Ohio"))
    timeline.add_open_tags(tagged("Ohio", entities=[OHIO]))
    assert news(cursor, timeline) == [("d/0", False), ("d/0/entity/0", False)]
    timeline.add_open_turns(spoken("Ohio won"))
    assert news(cursor, timeline) == [("d/0", False)]
    timeline.add_open_turns(spoken("Oh, I owe one"))
    assert news(cursor, timeline) == [("d/0/entity/0/retract", False), ("d/0", False)]
    timeline.add_open_turns(spoken())
    assert news(cursor, timeline) == [("d/0/retract", False)]


def test_nothing_provisional_follows_a_final_turn():
    timeline, cursor = Timeline(str), Cursor()
    timeline.add_open_turns(spoken("Ohio"))
    cursor.advance(timeline)
    timeline.add_turn(tagged())
    timeline.add_open_turns(spoken("Ohio won"))
    timeline.add_open_tags(tagged("Ohio", entities=[OHIO]))
    assert news(cursor, timeline) == [("d/0", True)]


def test_the_side_streams_events_come_once_and_after_what_they_are_about():
    claim = {"start": 0, "end": 8, "label": "claim"}
    attachment = Attachment(debate="d", name="r", title="", paragraphs=1, digest="", offset=0)
    resolution = AnalysedResolution(
        debate="d",
        attachment=attachment,
        resolution={"name": "r", "paragraphs": [{"number": 7, "text": "Decides"}]},
        findings={"paragraphs": [{"number": 7, "type": "operative"}]},
    )
    statements = [claim | {"text": "Ohio won", "tags": [], "links": []}]
    turn = {"debate": "d", "turn": 0, "speaker": "", "statements": statements}
    timeline = Timeline(str)
    for _ in range(2):
        for record in (resolution, TurnPolicy(**turn), TurnLinks(**turn)):
            timeline.add_analysis(record)
        timeline.add_attachment(attachment)
        timeline.add_turn(tagged(arguments=[claim]))
    names = ["resolution", "resolution/7", "0", "0/argument/0", "0/argument/0/policy", "0/argument/0/links"]
    assert news(Cursor(), timeline) == [(f"d/{name}", True) for name in names]
    assert [EVENT.validate_json(event).model_dump_json() for event in timeline.final] == timeline.final
    view = View()
    assert [shown.event.text for event in timeline.final for shown in view.take(event)] == ["Ohio won."]
