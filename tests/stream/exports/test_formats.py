"""Each format is read back, by another's library where there is one."""

import csv
import io
import json
from zipfile import ZipFile

import conllu
import pytest
import spacy
import webvtt
from noting import noted
from pybrat.parser import BratParser
from spacy.tokens import DocBin

from hustings.api import export
from hustings.schemas.inline import parse
from hustings.schemas.side_stream import Noted
from hustings.schemas.spans import WORD
from hustings.training.debates.sources import read_labelled

SCRIPT = """
    VOSS: 🙂 <claim>We must raise police pay in <location>Ohio</location></claim>, because <premise>officers left the <location>U.S.</location> in <date>2019</date></premise>.
    =CHAIR: =1+1 is #2, "A" & <b>B</b> --> \x1b[31m the <location>United States</location>.
    VOSS: <claim>We must raise police pay in <location>Ohio</location></claim>.
"""  # noqa: E501
SPANS = [
    ("claim", "We must raise police pay in Ohio"),
    ("premise", "officers left the U.S. in 2019"),
    ("location", "Ohio"),
    ("location", "U.S."),
    ("date", "2019"),
    ("location", "United States"),
    ("claim", "We must raise police pay in Ohio"),
    ("location", "Ohio"),
]


@pytest.fixture(scope="module")
def debate():
    return noted(SCRIPT)


@pytest.mark.parametrize("name", ["jsonl", "inline", "conll", "csv", "vtt", "aif", "html"])
def test_no_text_format_carries_a_terminals_escape(debate, name):
    assert b"\x1b" not in export(debate, name)


def test_jsonl(debate):
    lines = [json.loads(line) for line in export(debate, "jsonl").splitlines()]
    spans = [(s["label"], it["text"][s["start"] : s["end"]]) for it in lines for s in it["arguments"] + it["entities"]]
    assert spans == SPANS
    assert lines[0]["relations"][0]["label"] == "support"
    assert lines[2]["repeats"][0]["earlier"]["turn"] == 0


def test_inline(debate):
    turn, line = debate[0].turn, export(debate, "inline").decode().splitlines()[0]
    assert parse(line.removeprefix("VOSS: "), turn.text).entities == turn.entities


def test_conll(debate, tmp_path):
    (path := tmp_path / "d.conll").write_bytes(export(debate, "conll"))
    turns = conllu.parse(path.read_text("utf-8"), fields=["form", "argument", "entity"])
    assert [turn.metadata["speaker"] for turn in turns] == ["VOSS", "=CHAIR", "VOSS"]
    assert [tuple(token.values()) for token in turns[2]][-2:] == [("Ohio", "I-claim", "B-location"), (".", "O", "O")]
    assert len(turns[1]) == len(WORD.findall(debate[1].turn.text))
    assert [len(turn.arguments + turn.entities) for turn in read_labelled(path, {})] == [5, 1, 2]


def test_brat(debate, tmp_path):
    ZipFile(io.BytesIO(export(debate, "brat"))).extractall(tmp_path)
    (document,) = BratParser(error="raise").parse(tmp_path)
    by_id = sorted(document.entities, key=lambda entity: int(entity.id[1:]))
    assert [(it.type, document.text[it.spans[0].start : it.spans[0].end]) for it in by_id] == SPANS
    assert (document.relations[0].type, document.relations[0].arg2.mention) == ("support", SPANS[0][1])
    assert [len(turn.arguments) for turn in read_labelled(tmp_path / "d.ann", {})] == [2, 0, 1]


def test_csv_keeps_formulas_as_text(debate):
    rows = list(csv.DictReader(io.StringIO(export(debate, "csv").decode("utf-8-sig"))))
    assert sorted((row["type"], row["text"]) for row in rows if row["type"] != "sentence") == sorted(SPANS)
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    assert [row["text"][:5] for row in rows if row["speaker"] == "'=CHAIR"] == ["'=1+1", "Unite"]
    (premise,), (short,) = ([row for row in rows if row["text"] == words] for words in (SPANS[1][1], "U.S."))
    assert (premise["support"], short["in"], short["entity"]) == ("d/0/argument/2", premise["id"], "United States")


def test_vtt_keeps_the_recordings_clock(debate, hustings):
    clock = [{"start": 3600, "end": 3610}, {"start": 3612}, {"start": 3630}]
    timed = [Noted(each.turn.model_copy(update=times)) for each, times in zip(debate, clock, strict=True)]
    written = export(timed, "vtt").decode()
    cues = webvtt.from_string(written).captions
    assert [(cue.start, cue.voice) for cue in cues] == [
        ("01:00:00.000", "VOSS"),
        ("01:00:12.000", "=CHAIR"),
        ("01:00:30.000", "VOSS"),
    ]
    assert "<c.claim>We must raise police pay in <c.entity.location>Ohio</c></c>." in cues[2].raw_text
    assert "&lt;b&gt;B&lt;/b&gt; --&gt;" in cues[1].raw_text
    assert json.loads(hustings("turns", "-", input=written).stdout.splitlines()[2])["text"] == debate[2].turn.text


def test_vtt_cuts_a_long_span_at_its_cues_word_times():
    ((turn, _),) = noted(f"VOSS: <claim>{' '.join(['word'] * 48)}</claim>")
    timed = turn.model_copy(update={"start": 5, "end": 60, "times": ((0, 5), (120, 50))})
    cues = webvtt.from_string(export([Noted(timed)], "vtt").decode()).captions
    assert [(cue.start, cue.raw_text.count("<c.claim>"), cue.raw_text.count("</c>")) for cue in cues] == [
        ("00:00:05.000", 1, 1),
        ("00:00:50.000", 1, 1),
    ]


def test_aif(debate):
    graph = json.loads(export(debate, "aif"))
    nodes = {node["nodeID"]: node for node in graph["nodes"]}
    edges = [(nodes[edge["fromID"]], nodes[edge["toID"]]) for edge in graph["edges"]]
    (premise, _), (_, claim) = [pair for pair in edges if "RA" in (pair[0]["type"], pair[1]["type"])][:2]
    assert (premise["text"], claim["text"]) == (SPANS[1][1], SPANS[0][1])
    assert {(a["type"], b["type"]) for a, b in edges} >= {("L", "YA"), ("YA", "I"), ("I", "RA"), ("RA", "I")}
    assert [nodes[each["nodeID"]]["text"][:8] for each in graph["locutions"]] == ["VOSS: We", "VOSS: of", "VOSS: We"]


def test_docbin(debate):
    docs = list(DocBin().from_bytes(export(debate, "docbin")).get_docs(spacy.blank("en").vocab))
    assert [(span.label_, span.text) for doc in docs for span in (*doc.spans["arguments"], *doc.ents)] == SPANS
    assert [doc.text for doc in docs] == [each.turn.text for each in debate]
    assert (docs[0].user_data["speaker"], docs[0].user_data["relations"][0]["label"]) == ("VOSS", "support")
