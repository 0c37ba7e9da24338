"""A whole real debate over real Kafka, with and without processes killed on the way."""

import json
import time

import httpx
import psutil
import pytest


@pytest.fixture(scope="module")
def debate(shared, hustings, tmp_path_factory):
    """A debate's file, and what `annotate` makes of it."""
    turns = [json.loads(line) for line in (shared / "corpus/dev.jsonl").read_text().splitlines()]
    path = tmp_path_factory.mktemp("debate") / "debate.jsonl"
    path.write_text("".join(json.dumps(turn) + "\n" for turn in turns if turn["debate"] == turns[0]["debate"]))
    lines = map(json.loads, hustings("annotate", path).stdout.splitlines())
    return path, [{key: line[key] for key in ("turn", "speaker", "text", "arguments", "entities")} for line in lines]


@pytest.fixture(scope="module")
def own(new_serve):
    with new_serve() as running:
        yield running


def rebuilt(events):
    """The turns in the order in which they arrived, each with the spans that came straight after it."""
    assert len({event["id"] for event in events}) == len(events)
    turns = []
    for event in events:
        if event["type"] == "turn":
            turns.append({key: event[key] for key in ("turn", "speaker", "text")} | {"arguments": [], "entities": []})
        elif event["type"] != "analysis":
            layer = "arguments" if event["type"] == "argument" else "entities"
            turns[-1][layer].append({key: event[key] for key in ("start", "end", "label", "confidence")})
    assert [event["turn"] for event in events if event["type"] == "analysis"] == list(range(len(turns)))
    return turns


def test_a_debate_arrives_whole_in_order_and_equal_to_annotate(own, hustings, debate):
    path, expected = debate
    assert len(expected) > 50
    with own.watch("calm") as viewer:
        hustings("replay", path, "--debate=calm", "--speed=0", f"--data-dir={own.data}")
        assert rebuilt(own.read(viewer, len(expected))) == expected


def test_also_when_the_tagger_the_analysis_and_the_broker_are_killed(own, hustings, debate):
    path, expected = debate
    with own.watch("killed") as viewer:
        hustings("replay", path, "--debate=killed", "--speed=0", f"--data-dir={own.data}")
        events = []
        for victim in ("tagger", "tagger", "analysis", "kafka.Kafka"):
            events += own.read(viewer, len(expected) // 6)
            own.child(victim).kill()
        assert sum(event["type"] == "turn" for event in events) < len(expected), "the kills came too late"
        events += own.read(viewer, len(expected) - 4 * (len(expected) // 6))
    assert rebuilt(events) == expected
    assert rebuilt(own.events("killed", len(expected))) == expected


def test_also_when_serve_itself_is_killed(own, hustings, debate):
    path, expected = debate
    with own.watch("restarted") as viewer:
        hustings("replay", path, "--debate=restarted", "--speed=0", f"--data-dir={own.data}")
        own.read(viewer, 10)
        broker, orphan = own.broker, own.child("kafka.Kafka")
        orphan.suspend()  # it cannot take the hint that its parent has gone
        own.process.kill()
        own.process.communicate()
    own.start()
    assert own.broker == broker
    assert not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE
    assert rebuilt(own.events("restarted", len(expected))) == expected


def test_an_open_turn_survives_the_assembler(own):
    def say(**caption):
        httpx.post(f"{own.url}/ingest/survivor", json=caption).raise_for_status()

    with own.watch("survivor") as viewer:
        say(speaker="CHAIR", text="Good evening.")
        say(speaker="GUEST", text="We must cut")
        say(text="taxes in Ohio.")
        while "Ohio" not in viewer.recv(timeout=60):
            pass
        time.sleep(1)  # for the offsets to be committed
        own.child("assembler").kill()
        events = own.read(viewer, 1, "turn")
        while events[-1]["turn"] != 1:
            events = own.read(viewer, 1, "turn")
    assert (events[-1]["speaker"], events[-1]["text"]) == ("GUEST", "We must cut taxes in Ohio.")


def test_stopping_leaves_no_process(own):
    children = psutil.Process(own.process.pid).children()
    own.process.terminate()
    assert own.process.wait(60) == 0
    assert len(children) == 6
    assert not any(child.is_running() for child in children)
