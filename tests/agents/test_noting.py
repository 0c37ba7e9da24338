"""Notes, exports and uploads on real Kafka."""

import json

import httpx
import jsonschema
import pytest
from noting import noted, turns_of
from staging import final, publish

from hustings.api import export
from hustings.schemas.notes import note_events
from hustings.stream.exports import FORMATS

SCRIPT = """
    VOSS: <claim>We must raise police pay</claim>, because <premise>officers are leaving the <location>U.S.</location></premise>
    CHAIR: <person>Mayor Voss</person> says that of the <location>United States</location>.
    VOSS: <claim>Police pay must be raised</claim>.
"""  # noqa: E501


def notes_until(socket, count):
    events = []
    while len(events) < count:
        event = json.loads(socket.recv(timeout=120))
        events += [event] if event.get("kind") in ("sentence", "relation", "reference", "repeat") else []
    return events


def test_notes_come_once_and_are_the_same_after_their_worker_is_killed(new_serve):
    debate = noted(SCRIPT, "killed")
    expected = [[json.loads(event.model_dump_json()) for event in note_events(each.notes)] for each in debate]
    with new_serve() as serve, serve.watch("killed") as socket:
        publish(serve, final(debate[0].turn))
        assert notes_until(socket, len(expected[0])) == expected[0]
        serve.child("notes").kill()
        publish(serve, *(final(each.turn) for each in debate))
        assert notes_until(socket, len(expected[1] + expected[2])) == expected[1] + expected[2]
    assert [event["earlier"]["turn"] for event in expected[2] if event["kind"] == "repeat"] == [0]


def test_a_repeat_points_to_an_earlier_debate(serve):
    script = "ROWE: <claim>The night ferry to the islands loses money every winter</claim>."
    for debate in ("said-first", "said-again"):
        publish(serve, *map(final, turns_of(script, debate)))
    with serve.watch("said-again") as socket:
        repeat = notes_until(socket, 3)[-1]
    assert (repeat["argument"], repeat["earlier"]["id"]) == ("said-again/0/argument/0", "said-first/0/argument/0")


def test_the_command_and_the_route_export_what_the_library_does(serve, hustings, refusal, tmp_path):
    debate = noted(SCRIPT.replace("police", "nurse").replace("Police", "Nurse"), "exporté")
    publish(serve, *(final(each.turn) for each in debate))
    assert hustings("export", "exporté", "--format=CSV", "--out", tmp_path, f"--data-dir={serve.data}").returncode == 0
    assert (tmp_path / "exporté.csv").read_bytes() == export(debate, "csv")
    for name, kind in FORMATS.items():
        response = httpx.get(f"{serve.url}/debates/exporté/export", params={"format": name}, timeout=120)
        assert response.headers["content-disposition"].endswith(f"export%C3%A9{kind.suffix}")
        assert kind.binary or name == "html" or response.content == export(debate, name)
    assert "exists" in refusal("export", "exporté", "--format=csv", "--out", tmp_path, f"--data-dir={serve.data}")
    assert "no debate absent" in refusal("export", "absent", f"--data-dir={serve.data}")
    asked = (f"{serve.url}/debates/{path}" for path in ("absent/export", "exporté/export?format=pdf"))
    assert [httpx.get(url).status_code for url in asked] == [404, 400]


def test_an_upload_is_replayed_and_its_events_keep_to_their_schema(serve):
    def upload(content, **query):
        return httpx.post(
            f"{serve.url}/transcripts", params={"name": "../My talk.txt", "speed": 0} | query, content=content
        )

    speech = "VOSS: We must repair the pier, because storms broke it in 2019.\nROWE: Mayor Voss is wrong."
    assert upload(speech).json() == upload(speech).json() == {"debate": "My-talk", "turns": 2}
    assert upload(f"{speech} Again.").json()["debate"].startswith("My-talk-")
    assert [upload(b"\0\1\2\3").status_code, upload(speech, speed="fast").status_code] == [400, 400]
    assert {"debate": "My-talk", "live": True}.items() <= httpx.get(f"{serve.url}/debates").json()[1].items()

    schema, kinds = httpx.get(f"{serve.url}/schemas/event").json(), set()
    with serve.watch("My-talk") as socket:
        while not kinds >= {"turn", "argument", "entity", "mentions", "sentence", "relation", "reference"}:
            jsonschema.validate(event := json.loads(socket.recv(timeout=120)), schema)
            kinds.add(event.get("kind", event["type"]))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(event | {"turn": "first"}, schema)
    for name in httpx.get(f"{serve.url}/schemas").json():
        jsonschema.Draft202012Validator.check_schema(httpx.get(f"{serve.url}/schemas/{name}").json())
