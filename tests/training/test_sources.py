import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.analysis.corpus import LabelledTurn
from hustings.schemas.errors import InputError
from hustings.schemas.spans import WORD, Span
from hustings.training.debates.editing import edited
from hustings.training.debates.sources import read_labelled

FIRST, SECOND = "Ohio can't wait, so we must act.", "Thank you, Señor Díaz."
EXPECTED = [
    ("McCAIN", FIRST, [("Ohio can't wait", "premise"), ("we must act", "claim"), ("Ohio", "location")]),
    ("CHAIR", SECOND, [("Señor Díaz", "person")]),
]
INLINE = """\
<person>McCAIN</person>: <premise><location>Ohio</location> can't wait</premise>, \
so <MajorClaim>we must act</MajorClaim>.

CHAIR: Thank you, <PERSON>Señor Díaz</PERSON>.
"""
CONLL = """\
-DOCSTART- -X- O O

McCAIN NNP O O|: : O O|Ohio NNP B-Premise B-LOC|ca MD I-Premise O|n't RB I-Premise O|wait VB I-Premise O|, , O O
so RB O O|we PRP I-MajorClaim O|must MD I-MajorClaim O|act VB I-MajorClaim O|. . O O


CHAIR\tO\tO|:\tO\tO|Thank\tO\tO|you\tO\tO|,\tO\tO|Señor\tO\tB-PER|Díaz\tO\tI-PER|.\tO\tO
""".replace("|", "\n")
RENAMES = {"majorclaim": "Claim", "Stance": ""}


def summary(path):
    return [
        (t.speaker, t.text, [(t.text[s.start : s.end], s.label) for s in t.arguments + t.entities])
        for t in read_labelled(path, RENAMES)
    ]


def write_brat(folder, counted, saved):
    text = f"McCAIN: {FIRST}{counted}{counted}CHAIR: {SECOND}{counted}"
    spans = [("we must act", "MajorClaim"), ("Ohio can't wait", "Premise"), ("Ohio", "Location"), ("so", "Stance")]
    lines = [
        f"T{number}\t{label} {text.index(words)} {text.index(words) + len(words)}\t{words}"
        for number, (words, label) in enumerate([*spans, ("Señor Díaz", "Person")])
    ]
    (folder / "a.txt").write_bytes(text.replace(counted, saved).encode())
    (folder / "a.ann").write_text("\n".join([*lines, "R1\tsupports Arg1:T1 Arg2:T0\t", "A1\tStance T0 For"]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("name", "content"), [("a.txt", INLINE), ("a.conll", CONLL)])
def test_inline_tags_and_conll(tmp_path, name, content, encoding):
    (tmp_path / name).write_text(content, encoding, newline="\r\n")
    assert summary(tmp_path / name) == EXPECTED


@pytest.mark.parametrize("counted", ["\n", "\r\n"])
@pytest.mark.parametrize("saved", ["\n", "\r\n"])
def test_brat_by_its_folder_or_either_file(tmp_path, counted, saved):
    write_brat(tmp_path, counted, saved)
    assert summary(tmp_path) == summary(tmp_path / "a.txt") == summary(tmp_path / "a.ann") == EXPECTED


def test_brat_spans_in_pieces_and_across_lines(tmp_path):
    (tmp_path / "a.txt").write_text("We, I think, won.\nBy far.")
    (tmp_path / "a.ann").write_text("T1\tClaim 0 2;13 24\tWe won. By far")
    assert [spans for *_, spans in summary(tmp_path)] == [[("We", "claim"), ("won.", "claim")], [("By far", "claim")]]
    assert not any(turn.entities_complete for turn in read_labelled(tmp_path, {}))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Fine.\n<claim>Never closed.", "a.txt, line 2: the tagged text is not valid"),
        ("a.txt", "<opinion>Ours</opinion>", "--label opinion=claim"),
        ("a.txt", "A: No tags.", "no labelled spans"),
        ("a.conll", "We B-claim\nwon", "a.conll, line 2: expected a token"),
        ("a.ann", "T1\tClaim 0 2\tThey", "other words at those offsets"),
        ("a.ann", "T1 Claim", "a.ann, line 1: expected an id"),
        ("a.jsonl", json.dumps({"text": "We won."}), "line 1: arguments"),
        ("a.docx", "", "labelled turns are in"),
    ],
)
def test_bad_data_is_refused_with_its_place(tmp_path, name, content, message):
    (tmp_path / "a.txt").write_text("We won.")
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_labelled(tmp_path / name, {})


@given(st.text("ab .", max_size=30), st.data())
def test_edits_to_words_leave_every_span_on_its_own_word(text, data):
    words = list(WORD.finditer(text))
    new = [data.draw(st.sampled_from([word[0], "", "x", "Long name"])) for word in words]
    spans = tuple(Span(start=word.start(), end=word.end(), label="person") for word in words)
    edits = [(*word.span(), other) for word, other in zip(words, new, strict=True) if other != word[0]]
    turn = edited(LabelledTurn(text=text, arguments=(), entities=spans), edits)
    assert [turn.text[span.start : span.end] for span in turn.entities] == list(filter(None, new))
