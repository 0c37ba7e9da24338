"""WebVTT, SRT and SBV as different programs write them."""

import pytest


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{cue}\n\n" for n, cue in enumerate(cues))


def srt(*cues):
    return "".join(f"{n + 1}\n00:00:{n:02},000 --> 00:00:{n + 1:02},000\n{cue}\n\n" for n, cue in enumerate(cues))


@pytest.mark.parametrize("track", [vtt, srt])
@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["<v.loud Ana>Yes.</v> <v Tom>No.</v>"], [("Ana", "Yes."), ("Tom", "No.")]),
        (["<v Ana>Housing: it matters.", "<v Ana>Yes."], [("Ana", "Housing: it matters. Yes.")]),
        (
            ["Ana: <i>Yes</i>, a <b>lot</b>.", '{\\an8}<font color="red">Tom: No.</font>'],
            [("Ana", "Yes, a lot."), ("Tom", "No.")],
        ),
        (
            ["Ana: If a <claim> is x<y and y>z, R&D &copy wins."],
            [("Ana", "If a <claim> is x<y and y>z, R&D &copy wins.")],
        ),
        (
            ["ana: Yes.", "Tom's iPad (2): No.", "ana: Yes."],
            [("ana", "Yes."), ("Tom's iPad (2)", "No."), ("ana", "Yes.")],
        ),
        (["- Is it?\n- It is.", "And more."], [("", "Is it?"), ("", "It is. And more.")]),
        (["YES. >> NO. >> RUIZ: MAYBE."], [("", "YES."), ("", "NO."), ("RUIZ", "MAYBE.")]),
        ([">> RUIZ: ONE WORD ON", "MEDICARE: KEEP IT."], [("RUIZ", "ONE WORD ON MEDICARE: KEEP IT.")]),
        ([">> RUIZ: YES.", ">> SENATOR TOM\nOKAFOR: NO."], [("RUIZ", "YES."), ("SENATOR TOM OKAFOR", "NO.")]),
        (["[SPEAKER_00]: Yes.", "[SPEAKER_01] No."], [("SPEAKER_00", "Yes."), ("SPEAKER_01", "No.")]),
        (["Ana: No.", "Ana: No.", "Ana: No."], [("Ana", "No. No. No.")]),
        (["one two", "one two\nthree four", "three four\nfive"], [("", "one two three four five")]),
        (["we will", "we will build", "we will build\nmore", "more homes"], [("", "we will build more homes")]),
        (["No.", "No. Never.", "I mean it."], [("", "No. No. Never. I mean it.")]),
        (["Ana: Yes. [ Cheers and", "applause ] Thanks."], [("Ana", "Yes. Thanks.")]),
        (["Ana: It was in", "2019", "or so."], [("Ana", "It was in 2019 or so.")]),
    ],
)
def test_cues(track, cues, expected, said):
    assert said(track(*cues)) == expected


def test_an_older_teams_export_has_no_header_and_names_on_their_own_lines(turns):
    found = turns("0:0:0.0 --> 0:0:1.250\nAna Ruiz\nYes.\n0:0:2.900 --> 0:0:4.480\nTom Okafor\nNo.\n")
    assert [(turn.speaker, turn.text, turn.start) for turn in found] == [
        ("Ana Ruiz", "Yes.", 0),
        ("Tom Okafor", "No.", 2.9),
    ]


def test_subviewer(said):
    assert said("0:00:01.000,0:00:02.000\n>> RUIZ: Yes.\n\n0:00:02.000,0:00:03.000\n>> No.\n") == [
        ("RUIZ", "Yes."),
        ("", "No."),
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Mayoral debate, 4 March\n\n" + text,
        lambda text: text.replace(",000", ".000"),
        lambda text: text + "3\n00:00:05,000 --> 00:00:06,000\n\n",
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n\n", "\n\n\n \n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("1\n00", "00").replace("2\n00", "00"),
    ],
)
def test_untidy_subrip(change, said):
    assert said(change(srt("Ana: Yes.", "Tom: No."))) == [("Ana", "Yes."), ("Tom", "No.")]


def test_passages_end_at_pauses(said):
    starts = [n + 3 * (n >= 25) for n in range(50)]
    cues = (f"00:{start:02}.000 --> 00:{start:02}.900\nword word word {n}\n" for n, start in enumerate(starts))
    assert said("WEBVTT\n\n" + "\n".join(cues))[0][1].endswith("word 24")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (vtt("Yes.", "No.").replace("00:01.000 -->", "00:xx.000 -->"), 6),
        (vtt("Yes.", "No.").replace("00:00.000 -->", "00:00.000 ->"), 3),
        (vtt("Yes.", "No.").replace("00:01.000 -->", "00:99.000 -->"), 6),
        (vtt("Yes.\n\nStray words.", "No."), 6),
        (vtt("Yes.", "No.") + "00:03.000 --", 9),
        (srt("Yes.", "No.").replace("00:00:01,000 -->", "00:00:01,000 ->"), 6),
        (srt("Yes.", "No.").replace("00:00:00,000 -->", "00:00:xx,000 -->"), 2),
    ],
)
def test_a_broken_cue_is_refused_with_its_line(text, line, fault):
    assert fault(text).startswith(f"input, line {line}: broken")
