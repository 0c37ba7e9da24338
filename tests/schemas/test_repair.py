import re
import subprocess
import sys
import time

import pytest

from hustings.schemas.inline import parse, render
from hustings.schemas.repair import repair

GOOD = (
    "Well, <claim><person>Abraham Lincoln</person> kept the country whole</claim>. "
    "<premise>He went to <location>Gettysburg</location> in <date>1863</date></premise>. Thank you."
)


def plain(tagged):
    return re.sub(r"</?[a-z]+>", "", tagged)


def mended(text, tagged):
    result = repair(text, tagged)
    return render(text, result), {change.kind for change in result.repairs}


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ("</claim>", "", {"unclosed"}),
        ("</premise>", "", {"unclosed"}),
        ("</person>", "", {"unclosed"}),
        ("</location>", "", {"unclosed"}),
        ("<claim>", "", {"unopened"}),
        ("<person>", "", {"unopened"}),
        ("Thank", "</claim>Thank", {"stray"}),
        ("kept the", "kept</premise> the", {"stray"}),
        ("kept the", "kept </claim>the", {"stray"}),
        ("the country", "the</person> country", {"stray"}),
        ("<claim>", "<claim><claim>", {"stray"}),
        ("</date></premise>", "</premise></date>", {"crossing"}),
        ("<claim><person>", "<person><claim>", {"crossing"}),
        ("</claim>", "</premise>", {"mismatched"}),
        ("</person>", "</role>", {"mismatched"}),
        ("</person>", "</claim>", {"mismatched"}),
        ("</claim>", "</person>", {"mismatched"}),
        ("</person>", "<person>", {"mismatched"}),
        ("</claim>", "</thesis>", {"mismatched", "unknown"}),
        ("<claim>", "<cliam>", {"misspelt"}),
        ("claim>", "Claim>", {"misspelt"}),
        ("<claim>", "< claim >", {"misspelt"}),
        ("<claim>", '<claim type="a/b">', {"misspelt"}),
        ("</claim>", "</ claim>", {"misspelt"}),
        ("</claim>", "<\\claim>", {"misspelt"}),
        ("<claim>", "&lt;claim&gt;", {"misspelt"}),
        ("<claim>", "[claim]", {"misspelt"}),
        ("location>", "LOC>", {"misspelt"}),
        ("premise>", "evidence>", {"misspelt"}),
        ("<premise>", "<premise", {"half-written"}),
        ("<premise>", "<premise ", {"half-written"}),
        ("<premise>", "premise>", {"half-written"}),
        ("</claim>", "/claim>", {"half-written"}),
        ("</claim>", "claim>", {"half-written", "mismatched"}),
        ("</premise>. Thank you.", "</pre", {"half-written", "truncated"}),
        ("country", "<b>country</b>", {"unknown"}),
        ("Thank", "<law></law>Thank", {"empty"}),
        ("the country", "country", {"dropped"}),
        (" whole", "", {"dropped"}),
        ("He went", "went", {"dropped"}),
        ("Abraham ", "", {"dropped"}),
        ("Gettysburg", "", {"dropped"}),
        ("kept", "really kept", {"added"}),
        ("Thank", "<person>Friends</person> Thank", {"added", "invented"}),
        ("Gettysburg", "Getysberg", {"changed"}),
        ("Abraham Lincoln</person> kept", "Abe Linc</person>on held", {"changed"}),
        ("He went", "he went", {"changed"}),
        ("Well,", "So,", {"changed"}),
        ("He went", "He\n went", {"spacing"}),
        ("Well,", "Well, here it is, with <claim> and <person> tags:\n\nWell,", {"preamble"}),
        ("Well,", "<person>DOUGLAS</person>: Well,", {"preamble"}),
        ("Well,", f"Input: {plain(GOOD)}\nOutput: Well,", {"preamble"}),
        ("you.", "you.\n\nI used <claim>claim</claim> tags for you.", {"tail"}),
        ("you.", "you. " + GOOD * 5, {"tail"}),
        ("you.", "you." + " <claim>Thank you</claim>." * 50, {"tail"}),
        ("1863</date></premise>. Thank you.", "18", {"changed", "truncated", "unclosed"}),
    ],
)
def test_one_kind_of_damage(old, new, kinds):
    assert mended(plain(GOOD), GOOD.replace(old, new)) == (GOOD, kinds)


@pytest.mark.parametrize(
    ("tagged", "wanted"),
    [
        ("```xml\n<claim>Vote</claim>.\n```", "<claim>Vote</claim>."),
        ("Ask <org>NATO</organisation>", "Ask <organization>NATO</organization>"),
        ("<person>Linclon</person> won in <date>1680</date>", "<person>Lincoln</person> won in <date>1860</date>"),
        ("<person>GRANT</person>: <person>Grant</person> won.", "<person>Grant</person> won."),
        (
            "<claim>It works, because <premise>it did</premise>",
            "<claim>It works</claim>, because <premise>it did</premise>",
        ),
        ("<claim>Go on.</claim> <claim>Do it. Now.", "<claim>Go on.</claim> <claim>Do it.</claim> Now."),
        ("<claim>a b <premise>c d</claim> e f</premise>", "<claim>a b</claim> <premise>c d e f</premise>"),
        ("<claim>a b <premise>c</premise> d e</claim>", "<claim>a b</claim> <premise>c</premise> <claim>d e</claim>"),
        ("<claim>Ask <person>Mary</claim> Todd</person> why", "<claim>Ask <person>Mary Todd</person></claim> why"),
        ("We left <date>four years ago and won", "We left <date>four years ago</date> and won"),
        (
            "<law>the old deal</law> or <law>the old deal again",
            "<law>the old deal</law> or <law>the old deal</law> again",
        ),
        ("<claim>Taxes should go down</claim>.", "<claim>We must cut spending</claim>."),
        ("<think>Tag <law>Go to Ohio</law>.</think>\nI go to <date>Ohio</date>.", "I go to <date>Ohio</date>."),
        ("I think <person>that is so", "I think that is so"),
        (
            "We will win it. <claim>We will go on</claim>.",
            "We will win it. We will try hard. <claim>We will go on</claim>.",
        ),
        ("Type <claim> or </law> if <premise>a < b", "Type <claim> or </law> if <premise>a < b</premise>"),
        ("我们去<location>北京</location>开会", "我们明天去<location>北京</location>开会"),
        ("<person>Zoe\u0308</person>'s 🙂 plan", "<person>Zoë</person>’s 🙂 plan"),
        ("I am sorry, but I cannot add <claim> tags to that.", "Taxes must fall this year, and soon."),
    ],
)
def test_examples(tagged, wanted):
    text = "Type <claim> or </law> if a < b" if tagged.startswith("Type") else plain(wanted)
    assert mended(text, tagged)[0] == wanted


def test_a_speaker_who_repeats_is_not_taken_for_a_loop():
    tagged = " ".join([GOOD] * 20)
    assert mended(plain(tagged), tagged.replace("kept", "held")) == (tagged, {"changed"})


def test_a_repair_says_where_in_the_source_and_what():
    (change,) = repair(plain(GOOD), GOOD.replace("country", "nation")).repairs
    assert (change.at, change.fault) == (plain(GOOD).index("country"), "text")
    assert change.detail == "restored 'country' for 'nation'"


def test_valid_input_needs_no_repairs_and_no_spacy():
    call = f"repair({plain(GOOD)!r}, {GOOD!r})"
    script = f"import sys; from hustings.schemas.repair import repair; print({call}.repairs, 'spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "() False\n"


LONG = " ".join([GOOD] * 2800)


@pytest.mark.parametrize(
    ("old", "new"), [("kept", "kept"), ("kept", "held"), (" the", ""), ("</person>", ""), ("</claim>", "")]
)
def test_the_longest_turn_is_repaired_throughout(old, new):
    text, began = plain(LONG), time.process_time()
    result = repair(text, "Here you are:\n" + LONG.replace(old, new) + " <claim>Thank you</claim>." * 10_000)
    assert time.process_time() - began < 15
    assert len(text) > 240_000
    assert result.model_copy(update={"repairs": ()}) == parse(LONG, text)
