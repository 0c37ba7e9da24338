"""Tables and JSON turns, and the times in them."""

import json

import pytest

from hustings.stream.readers.clock import seconds

EXPECTED = [("Ana", "Yes, we can."), ("Tom", "No.")]


@pytest.mark.parametrize(
    "table",
    [
        'speaker,text\nAna,"Yes, we can."\nTom,No.',
        "Text\tName\nYes, we can.\tAna\nNo.\tTom",
        "SPEAKER | UTTERANCE\nAna | Yes, we can.\nTom | No.",
        "| Speaker | Text |\n|---|---|\n| Ana | Yes, we can. |\n| Tom | No. |",
        "sep=;\nWho;Said\nAna:;Yes, we can.\nTom:;No.",
        'Debate: round 1,,\n,,\nline,speaker_name,clean_text\n1,Ana,"Yes, we can."\n,,\n\n2,Tom,No.\n',
        'speaker, text\nAna, "Yes, we can."\nspeaker, text\nTom, No.',
        'speaker,text\nAna,"Yes,"\n,we can.\nTom,No.,,',
        'Speaker,Wortlaut\nAna,"Yes, we can."\nTom,No.',
        'politician,party,text\nAna,Green,"Yes, we can."\nTom,Labour,No.',
        'speech,speaker,text\n1,Ana,"Yes, we can."\n2,Tom,No.',
        'start,text\n1,"Ana: Yes, we can."\n2,Tom: No.',
        '{"text": "All.", "words": [{"text": "Yes, we can.", "speaker_id": "Ana"}, {"text": " ", "speaker_id": "Ana"}, '
        '{"text": "No.", "speaker_id": "Tom"}]}',
        '// exported today\n[\n{"name": "Ana", "content": "Yes, we can."}, {"name": "Tom", "content": "No."}]',
        '{"title": "x", "data": {"turns": [{"Speaker": "Ana", "Text": "Yes, we can."}, '
        '{"Speaker": "Tom", "Text": "No."}]}}',
        '{"text": "All of it.", "turns": [{"speaker": "Ana", "text": "Yes, we can."}, '
        '{"speaker": "Tom", "text": "No."}]}',
        '{"segments": [{"name": "Ana", "start": 1, "text": "Yes, we can."}, '
        '{"name": "Tom", "start": 2, "text": "No."}]}',
        '{"speaker": {"name": "Ana"}, "text": "Yes,"}\n\n{"speaker": "Ana", "text": "we can. (Applause)"}\n'
        '{"speaker": "Tom", "text": "No."}',
    ],
)
def test_rows_under_any_usual_names(table, said):
    assert said(table) == EXPECTED


def test_quotation_marks_in_an_unquoted_table_are_speech(said):
    assert said('speaker\ttext\nAna\t"Free" is a lie.\nTom\tNo.')[0] == ("Ana", '"Free" is a lie.')


def test_a_very_long_cell_is_one_turn(said):
    text = "word " * 39_999 + "ends."
    assert said(f"speaker,text\nAna,{text}") == [("Ana", text)]
    assert said(f"id,text\n1,{text}") == [("", text)]


def test_json_keeps_its_spacing_and_unnamed_entries_stay_apart(said):
    assert said('{"text": " One.\\n Two. "}\n{"text": "Three."}') == [("", "One.\n Two."), ("", "Three.")]


def test_timed_rows_with_no_speakers_are_captions(turns):
    (turn,) = turns(
        json.dumps([{"text": "we will", "start": 1, "duration": 2}, {"text": "build", "start": 3, "duration": 1}])
    )
    assert (turn.text, turn.end, turn.times) == ("we will build", 4, ((0, 1), (8, 3)))


@pytest.mark.parametrize(
    "table",
    [
        "start\tend\ttext\n1500\t3000\tYes.",
        "startMs,endMs,text\n1500,3000,Yes.",
        "Start time (s);End time (s);Text\n1,500;3,000;Yes.",
        "time,text\n00:00:01.5 - 00:00:03,Yes.",
    ],
)
def test_units_of_time(table, turns):
    assert [(turn.start, turn.end) for turn in turns(table)] == [(1.5, 3)]


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("62,5", 62.5),
        ("1:02", 62),
        ("[01:02:03,500]", 3723.5),
        ("00:01:02:15", 62),
        ("39M 86S", 2426),
        ("1H 31M 42S", 5502),
        ("PT1M2.5S", 62.5),
        ("62 sec", 62),
        ("9:30 PM", 77400),
        ("12:00:05 AM", 5),
        ("2025-03-04T19:00:05Z", 68405),
        ("3/4/2025 19:00", 68400),
        ("1,234.5", 1234.5),
        ("NA", None),
    ],
)
def test_spellings_of_time(spelling, expected):
    assert seconds(spelling) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("speaker,text\nAna,Yes.\nTom,No, never.", "line 3: 3 cells under 2 columns"),
        ('speaker,text\nAna,"Yes.\nTom,No.', "line 2: a quotation mark is unclosed"),
        ("speaker,text\nAna,Yes.\nTom", "line 3: the row ends before"),
        ('speaker,start,text\nAna,1,"Yes,\nyes."\nTom,soon,No.', "line 4: start: 'soon' is not a time"),
        ('start,text\n"1,234",Yes.', "line 2: start: '1,234' could be 1234 or 1.234"),
        ("speaker,start\nAna,1", "line 1: no column holds speech"),
        ("a,b,c\n1,2,3\n4,5,6", "line 1: a table needs a header row"),
        ("Ana,1,Yes we can.\nTom,2,No we cannot.\nAna,3,Yes.", "line 1: a table needs a header row"),
        ("speaker,text\n", "no speech"),
        ('{"text": "Yes."}\n{"text": "No."\n{"text": "Yes."}', "line 2: broken JSON"),
        ('{"text": "Yes."}\n{"speaker": "Tom"}', "line 2: not a turn"),
        ('{"text": "Yes."}\n{"text": 5}', "line 2: 'text' must be text"),
        ('{"text": "Yes."}\n7', "line 2: a turn must be an object"),
        ('[\n{"text": "{"},\n{"text": "No.", "start": -1}\n]', "line 3: start: '-1' is not a time"),
        ('{"text": "\\ud83d"}', "line 1: 'text' holds half"),
        ('{"text": "Yes.", "times": [[9, 1]]}', "line 1: the offsets"),
        ('{"name": "hustings", "version": 1}', "line 1: not a turn, nor a known transcript format"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:40],
)
def test_a_broken_row_is_refused_with_its_line_and_cause(content, message, fault):
    assert message in fault(content)
