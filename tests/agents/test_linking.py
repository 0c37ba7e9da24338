"""The side stream on real Kafka and the real models."""

import asyncio
import json
import os
import sys
import time
from importlib.resources import files
from pathlib import Path

import httpx
import producing
import pytest

from hustings.cli.folders import cache_folder
from hustings.gguf.embedding import open_embedder
from hustings.stream.attaching import analysis_so_far
from hustings.stream.broker.store import connect

RESOLUTION = Path(str(files("hustings.cli") / "sample_resolution.txt"))
PARAGRAPHS, RENT_CAP, POLICE_PAY = 16, 8, 13
SPEECH = [
    ("VOSS", "A cap on rents is a terrible mistake."),
    ("CHAIR", "Thank you."),
    ("ADEYEMI", "We must give our police officers a pay rise."),
    ("VOSS", "We must bring our troops home from Afghanistan."),
]
LINKED = {0: [RENT_CAP], 2: [POLICE_PAY], 3: []}
ANOTHER = ["The Council,", "Noting that bees are dying,", "1. Decides to ban pesticides;", "2. Requests a report."]


@pytest.fixture(scope="module")
def transcript(tmp_path_factory):
    path = tmp_path_factory.mktemp("speech") / "speech.txt"
    path.write_text("\n\n".join(f"{speaker}: {text}" for speaker, text in SPEECH))
    return path


@pytest.fixture(scope="module")
def replay(hustings, transcript):
    def run(serve, debate, *more):
        result = hustings("replay", transcript, f"--debate={debate}", "--speed=0", f"--data-dir={serve.data}", *more)
        assert result.returncode == 0, result.stderr

    return run


def post(serve, debate, content=None, **options):
    content = RESOLUTION.read_bytes() if content is None else content
    return httpx.post(f"{serve.url}/resolutions/{debate}", content=content, timeout=60, **options)


def until(viewer, **counts):
    """Every event until there are that many of each kind, less the notes, which come when they will."""
    events = []
    while any(len(of(events, kind)) < count for kind, count in counts.items()):
        event = json.loads(viewer.recv(timeout=200))
        if event.get("kind") not in ("sentence", "relation", "reference", "repeat"):
            events.append(event)
    return events


def of(events, kind):
    return [event for event in events if event.get("kind", event["type"]) == kind]


def whole(viewer, events=()):
    """The sample's events, once they are all in: each once, with the right links."""
    events = list(events)
    wanted = {"mentions": len(SPEECH), "paragraph": PARAGRAPHS, "policy": len(LINKED), "links": len(LINKED)}
    events += until(viewer, **{kind: count - len(of(events, kind)) for kind, count in wanted.items()})
    assert len({event["id"] for event in events}) == len(events)
    assert {it["turn"]: [link["paragraph"] for link in it["links"]] for it in of(events, "links")} == LINKED
    return events


def stored(serve, debate):
    """The kind of each record that a debate has in `hustings.analysis`."""

    async def read():
        async with connect(serve.broker) as store:
            return [record.kind async for record in analysis_so_far(store, debate)]

    return asyncio.run(read())


def test_before_the_debate_by_replay(serve, replay):
    with serve.watch("side-replay") as viewer:
        replay(serve, "side-replay", f"--resolution={RESOLUTION}")
        events = whole(viewer)
    (heading,) = of(events, "resolution")
    assert (heading["id"], heading["paragraphs"]) == ("side-replay/resolution", PARAGRAPHS)
    assert [event["finding"]["type"] for event in of(events, "paragraph")] == [
        None,
        *["preambular"] * 4,
        *["operative"] * 11,
    ]
    arguments = {event["id"]: event["text"] for event in of(events, "argument")}
    for kind in ("policy", "links"):
        assert {event["argument"]: event["text"] for event in of(events, kind)} == arguments
    assert [event["tags"][0]["code"] for event in of(events, "policy")[:2]] == ["HOUSING", "CRIME"]
    assert [event["links"][0]["relation"] for event in of(events, "links")[:2]] == ["contradictive", "supporting"]

    # The same text again, from a file saved in another way, is not analysed again.
    assert post(serve, "side-replay", RESOLUTION.read_text().replace("\n", "\r\n").encode("utf-16")).status_code == 202
    post(serve, "side-replay-after").raise_for_status()
    with serve.watch("side-replay-after") as viewer:
        until(viewer, paragraph=PARAGRAPHS)
    assert stored(serve, "side-replay").count("resolution") == 1
    with serve.watch("side-replay") as late:
        assert sorted(whole(late), key=lambda it: it["id"]) == sorted(events, key=lambda it: it["id"])


def test_long_before_the_debate_by_http(serve, replay):
    answer = post(serve, "side-early", params={"name": "R 41.txt"})
    assert (answer.status_code, answer.json()["name"], answer.json()["paragraphs"]) == (202, "R 41", PARAGRAPHS)
    with serve.watch("side-early") as viewer:
        until(viewer, paragraph=PARAGRAPHS)
    replay(serve, "side-early")
    with serve.watch("side-early") as viewer:
        whole(viewer)


def test_after_the_debate_by_a_producer_with_no_key(serve, replay):
    with serve.watch("side-late") as viewer:
        replay(serve, "side-late")
        events = until(viewer, policy=len(LINKED))
        assert not of(events, "links")
        message = {"debate": "side-late", "paragraphs": RESOLUTION.read_text().strip().split("\n\n")[1:]}
        producing.produce(serve, "hustings.resolutions", [{"value": json.dumps(message).encode(), "partition": 5}])
        whole(viewer, events)


def test_what_is_refused(serve, refusal, transcript, tmp_path):
    post(serve, "side-used").raise_for_status()
    another = tmp_path / "bees.txt"
    another.write_text("\n\n".join(ANOTHER))
    answers = {
        (409, "already has a different resolution"): post(serve, "side-used", another.read_bytes()),
        (400, "not a resolution"): post(serve, "side-bad", transcript.read_bytes()),
        (400, "debate id"): post(serve, "-x"),
        (400, "--data-binary"): httpx.post(f"{serve.url}/resolutions/side-bad", files={"file": b"Noting"}),
        (403, "other sites"): post(serve, "side-bad", headers={"Origin": "http://example.org"}),
    }
    for (status, reason), answer in answers.items():
        assert (answer.status_code, reason in answer.text) == (status, True), answer.text

    replay = ["replay", transcript, "--speed=0", f"--data-dir={serve.data}"]
    assert "different resolution" in refusal(*replay, "--debate=side-used", f"--resolution={another}")
    assert "not a resolution" in refusal(*replay, "--debate=side-bad", f"--resolution={transcript}")
    assert "No such file" in refusal(*replay, "--debate=side-bad", f"--resolution={tmp_path / 'none'}")
    assert "side-bad" not in [entry["debate"] for entry in httpx.get(f"{serve.url}/debates").json()]
    assert "none.csv" in refusal("serve", "--port=0", f"--data-dir={tmp_path}", f"--inventory={tmp_path / 'none.csv'}")

    bad = {
        "Invalid JSON": {"key": b"side-bad", "value": b"{"},
        "no paragraph with any text": producing.message("side-bad", paragraphs=[" "]),
        "a number of its own": producing.message("side-bad", paragraphs=[{"number": 1, "text": "Noting"}] * 2),
        "limit of 5,000 paragraphs": producing.message("side-bad", paragraphs=["Noting"] * 5_001),
        "limit of 50,000 characters": producing.message("side-bad", paragraphs=["Noting " * 8_000]),
        "different resolution": producing.message("side-used", paragraphs=ANOTHER),
    }
    sent = producing.produce(serve, "hustings.resolutions", bad.values())
    for reason, letter in zip(bad, producing.dead_letters(serve, sent), strict=True):
        assert reason in letter["reason"]
    assert post(serve, "side-bad").status_code == 202


def test_tags_go_on_while_the_side_stream_is_missing_its_model_stopped_or_killed(new_serve, replay, tmp_path):
    with open_embedder(cache_folder()):
        pass
    cache, inventory = tmp_path / "cache", tmp_path / "own.csv"
    inventory.write_text("dimension;category;code\nCity;Rents and housing;OWN_HOMES\nCity;Police and crime;OWN_LAW\n")
    (cache / "models").mkdir(parents=True)
    embedders = list(cache_folder().glob("models/e5-*.gguf"))
    for path in {*cache_folder().iterdir(), *cache_folder().glob("models/*.gguf")} - {*embedders}:
        if path.name != "models":
            (cache / path.relative_to(cache_folder())).symlink_to(path)
    offline = {"HUSTINGS_CACHE": str(cache), "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}

    with new_serve(f"--inventory={inventory}", env=offline) as own, own.watch("frail") as viewer:
        replay(own, "frail", f"--resolution={RESOLUTION}")
        events = until(viewer, mentions=len(SPEECH), resolution=1)
        deadline = time.monotonic() + 60
        while "could not fetch intfloat/e5-base-v2" not in own.log.read_text():
            assert time.monotonic() < deadline
            time.sleep(0.2)
        assert not of(events, "policy")

        for path in embedders:
            (cache / "models" / path.name).symlink_to(path)
        events += until(viewer, policy=1)
        linker = own.child("linker")
        if sys.platform == "linux":
            busiest = max(linker.threads()[1:], key=lambda thread: thread.user_time)
            assert os.sched_getscheduler(busiest.id) == os.SCHED_IDLE
        linker.suspend()
        with own.watch("meanwhile") as other:
            replay(own, "meanwhile", f"--resolution={RESOLUTION}")
            meanwhile = until(other, mentions=len(SPEECH), resolution=1)
            assert not of(meanwhile, "paragraph")
            assert httpx.get(f"{own.url}/health").status_code == 200
            linker.kill()
            whole(other, meanwhile)
        events = whole(viewer, events)
        assert [event["tags"][0]["code"] for event in of(events, "policy")[:2]] == ["OWN_HOMES", "OWN_LAW"]
        assert stored(own, "frail").count("policy") == len(LINKED)
        assert own.log.read_text().count("fetching intfloat") == 1
        assert "Traceback" not in own.log.read_text()
