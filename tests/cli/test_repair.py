import json
import os
import subprocess

import pytest

REQUEST = json.dumps({"text": "Ask Zoë 🙂", "tagged": "<Claim>Ask <person>Zoë</person> 🙂</claim>"}, ensure_ascii=False)


def test_the_contract_in_any_locale(hustings):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    result = hustings("repair", input=f"\ufeff{REQUEST}\r\n\n", env=os.environ | locale)
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout) == {
        "text": "Ask Zoë 🙂",
        "tagged": "<claim>Ask <person>Zoë</person> 🙂</claim>",
        "arguments": [{"start": 0, "end": 9, "label": "claim"}],
        "entities": [{"start": 4, "end": 7, "label": "person"}],
        "repairs": [{"kind": "misspelt", "fault": "tags", "at": 0, "detail": "read <Claim> as <claim>"}],
    }


def test_bad_lines_are_named_and_the_rest_go_on(executable):
    bad = [b"{", b"[]", b'{"text": "a"}', b'{"text": 1, "tagged": ""}', b'"\xff"', b'{"text": "\\ud800", "tagged": ""}']
    lines = b"\n".join([REQUEST.encode(), *bad, REQUEST.encode()])
    result = subprocess.run([executable, "repair"], input=lines, capture_output=True)
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 2)
    errors = result.stderr.decode().splitlines()
    assert [error.split(": ")[1] for error in errors] == [f"line {number}" for number in range(2, 8)]
    assert errors[2].endswith("tagged: Field required")


@pytest.mark.timeout(60)
def test_a_line_is_answered_before_the_next_arrives(executable):
    with subprocess.Popen([executable, "repair"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(REQUEST.encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["text"] == "Ask Zoë 🙂"
