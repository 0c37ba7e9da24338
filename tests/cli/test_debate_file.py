import json
import subprocess

import pytest

from hustings.cli.debate_file import read_debate_file
from hustings.schemas.brief import Check, Person
from hustings.schemas.errors import InputError

CHECK = Check(claim="Crime has doubled", rating="False", link="https://example.org/1")
REVIEW = {"claimReviewed": CHECK.claim, "url": CHECK.link, "reviewRating": [{"alternateName": "False"}]}


def read(folder, text, encoding="utf-8"):
    (path := folder / "debate.toml").write_text(text, encoding)
    return read_debate_file(path).brief


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'moderators = "Chair"\n[roster]\nChair = "Speaker 1"',
        'Moderator = ["speaker 1"]\r\n[Speakers]\r\nChair = ["Speaker 1"]',
        '[[speaker]]\nname = "Chair"\nalias = "Speaker 1"\nmoderator = true',
    ],
)
def test_rosters_as_people_write_them(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding).roster == (Person(name="Chair", aliases=("Speaker 1",), moderator=True),)


@pytest.mark.parametrize("offset", ["90", "90.0", '"1:30"', '"00:01:30"', "00:01:30"])
def test_an_offset_in_any_spelling(tmp_path, offset):
    recording = read(tmp_path, f'[recording]\naddress = "a.MP4"\noffset = {offset}').recording
    assert (recording.file, recording.offset) == (str(tmp_path / "a.MP4"), 90)


@pytest.mark.parametrize(
    "content",
    [
        "claim,rating,link\nCrime has doubled,False,https://example.org/1",
        "Our checks\n\nURL;Verdict;Statement\n;;\nhttps://example.org/1;False;Crime has doubled\n",
        json.dumps(REVIEW),
        json.dumps({"dataFeedElement": [{"item": [REVIEW]}]}),
    ],
)
def test_earlier_checks(tmp_path, content):
    (tmp_path / "checks").write_text(content)
    assert read(tmp_path, 'checks = "checks"').checks == (CHECK,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('watchlst = ["a"]', "is it watchlist"),
        ('[recording]\naddress = "a.mp3"\nwatchlist = ["a"]', "move it above"),
        ('[roster]\nA = "Speaker 1"\nwatchlist = ["tram"]', "move it above"),
        ('[roster]\nA = "X"\nB = "x"', "stands for both A and B"),
        ('recording = "javascript:alert(1)"', "a link that begins with https://"),
        ('recording = "notes.txt"', "sound or video file"),
        ("title = Harbour", "line 1"),
        ('checks = "debate.toml"', "no header row"),
    ],
)
def test_refusals(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


def test_a_rehearsal_and_a_file_that_is_followed(serve, hustings, executable, tmp_path):
    (path := tmp_path / "rehearsal.toml").write_text('[roster]\nOkafor = "VOSS"')
    where = f"--data-dir={serve.data}"
    hustings("replay", "-", "--debate=rehearsal", "--speed=0", f"--prepare={path}", where, input="VOSS: Yes.")
    serve.events("rehearsal", 1)
    assert hustings("export", "rehearsal", "--format=inline", where).stdout == "Okafor: Yes.\n"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([executable, "prepare", path, "--follow", where], **pipes) as following:
        try:
            assert "1 on the roster" in following.stdout.readline()
            path.write_text("[roster")
            assert "rehearsal.toml" in following.stderr.readline()
            path.write_text('[roster]\nRowe = "VOSS"\nOkafor = []')
            assert "2 on the roster" in following.stdout.readline()
        finally:
            following.terminate()
    assert hustings("export", "rehearsal", "--format=inline", where).stdout == "Rowe: Yes.\n"
    swapped = hustings("swap", "rehearsal", "-", where, input="ROWE: Yes, yes.")
    assert swapped.stdout.startswith("rehearsal.official-"), swapped.stderr
