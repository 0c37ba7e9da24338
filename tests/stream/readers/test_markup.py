"""Web pages and Hansard's XML."""

import pytest

SPOKEN = [("RUIZ", "Roads & rails matter. They do."), ("OKAFOR", "It costs < 2 percent."), ("RUIZ", "Good.")]
BODIES = [
    "<p><b>RUIZ:</b> Roads &amp; rails\nmatter. [<i>applause</i>]</p><h2>The cost</h2><p>They do.</p>"
    '<div class="ad-slot">Buy our paper today.</div><p><b>OKAFOR</b>: It costs &lt; 2 percent.<p>RUIZ:&nbsp;Good.',
    "<p>RUIZ: Roads & rails matter.<br><br>They do.<br>OKAFOR: It costs < 2 percent.<br/>RUIZ: Good.</p>",
    "<pre>RUIZ: Roads &amp; rails matter.\nThey do.\nOKAFOR: It costs &lt; 2 percent.\nRUIZ: Good.</pre>",
    "<table><tr><td>RUIZ:<td>Roads &amp; rails matter. They do.<tr><td>OKAFOR:<td>It costs &lt; 2 percent."
    "<tr><td>RUIZ:<td>Good.</table>",
    "<div><h4>RUIZ</h4><p>Roads &amp; rails matter.<p>They do.</div><div><h4>OKAFOR</h4><p>It costs &lt; 2 percent."
    "</div><div><h4>RUIZ</h4><p>Good.</div>",
    "<p><i>RUIZ.</i> Roads &amp; rails matter.<p>They do."
    "<p><i>OKAFOR.</i> It costs &lt; 2 percent.<p><i>RUIZ.</i> Good.",
]
PAGE = """<!DOCTYPE html><html><head><meta charset="iso-8859-1"><title>Debate: Buses</title><style>p {{ a: b }}</style>
</head><body class="has-sidebar"><nav><a>Home</a></nav><div><p>We are a charity. Please give what you can.</p></div>
<div id="main"><h1>The Debate</h1><div class="content"><p><b>PARTICIPANTS:</b><br>Ana Ruiz<br>Tom Okafor</p>{}</div>
<div><p>Filed under debates. Read more of them.</p></div></div><script>say("TOM: no")</script>
<div><p>Contact: the editor.</p></div><footer>All ours.</footer></body></html>"""


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("page", [PAGE, "{}"], ids=["page", "fragment"])
def test_only_the_transcript_on_a_page_is_speech(page, body, said):
    assert said(page.format(body)) == SPOKEN


def test_tags_that_are_never_closed_lose_nothing(said):
    assert len(said("<html>" + "<font><p>RUIZ: Yes.<p>OKAFOR: No." * 400)) == 800


def test_tags_in_a_written_transcript_are_speech(said):
    assert said("RUIZ: A <claim> is not a <p> tag.") == [("RUIZ", "A <claim> is not a <p> tag.")]


def hansard(speeches, doctype=""):
    opening = f'<?xml version="1.0" encoding="ISO-8859-1"?>\n<!DOCTYPE publicwhip [{doctype}]>\n'
    return f"{opening}<publicwhip>{speeches}</publicwhip>"


def test_hansard_keeps_speech_and_drops_the_clerk(turns):
    (turn,) = turns(
        hansard(
            '<major-heading>Buses</major-heading><speech speakername="Inés" time="009:35:00"><p>Read</p>'
            '<p class="italic">The Times</p><p>to<i>day</i>&mdash;[<i>Interruption.</i>] now.</p>'
            '<p class="italic">Question put and agreed to.</p></speech>'
            '<speech nospeaker="true"><p>Division</p></speech>'
            '<speech speakername="Inés" time="10:00:00"><p>Thanks.</p></speech>',
            '<!ENTITY mdash "&#8212;">',
        ).encode("latin-1")
    )
    assert (turn.speaker, turn.text) == ("Inés", "Read The Times today— now. Thanks.")
    assert [seconds for _, seconds in turn.times] == [34500, 36000]


def test_an_external_entity_is_not_loaded(tmp_path, fault):
    (other := tmp_path / "other.txt").write_text("private words")
    message = fault(hansard('<speech speakername="A">&other;</speech>', f'<!ENTITY other SYSTEM "{other.as_uri()}">'))
    assert "line 3: broken XML" in message
    assert "private" not in message


def test_entities_that_multiply_are_refused(fault):
    entities = '<!ENTITY e0 "words">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(8))
    assert "broken XML" in fault(hansard('<speech speakername="A">&e8;</speech>', entities))


def test_broken_xml_is_refused_with_its_line(fault):
    assert fault("\n" + hansard('\n<speech speakername="A"><p>Yes.</speech>')).startswith("input, line 5: broken XML")
