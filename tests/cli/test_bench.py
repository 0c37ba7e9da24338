"""The figures depend on the machine, so none is held to a bound."""

import json
import shutil
from importlib.util import find_spec

import pytest

from hustings.cli.benchmarks.speed import Speed, ratios


def bench(hustings, *options):
    result = hustings("bench", "--format=json", *options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout), result.stderr


def test_every_contender_really_tags_and_one_that_is_missing_is_named(hustings):
    report, said = bench(hustings, "--only=speed", "--words=90")
    rows = {row["name"]: row for row in report["speed"]}
    expected = 4 + 2 * bool(shutil.which("llama-server")) + 3 * bool(find_spec("onnxruntime"))
    assert len(rows) >= expected
    assert len(rows) + said.count("Not measured") == 9
    for row in rows.values():
        assert row["entities_f1"] > 0.6 and row["arguments_f1"] > 0.4, row
        assert 0 < row["p50_ms"] <= row["p95_ms"] and row["peak_mb"] > 80
    (ratio,) = [r for r in report["ratios"] if (r["ours"], r["against"], r["mode"]) == ("jaet", "stock", "bulk")]
    assert ratio["times"] == pytest.approx(rows["hustings jaet"]["bulk"] / rows["llama-cpp-python"]["bulk"])


def test_ratios_take_the_fastest_peer_in_each_mode_and_mind_its_f1():
    def row(name, bulk, single, f1):
        return Speed(name, "one-pass", bulk, single, 1, 1, 1, f1, 0.9)

    found = ratios([row("hustings one-pass", 100, 100, 0.6), row("rough", 200, 10, 0.59), row("fine", 50, 25, 0.596)])
    assert [(ratio.peer, ratio.times) for ratio in found] == [("rough", 0.5), ("fine", 4), ("fine", 2), ("fine", 4)]


def test_commands_kafka_and_live_captions(hustings):
    report, _ = bench(hustings, "--only=commands", "--only=kafka", "--only=live", "--debate-words=1500", "--seconds=2")
    assert {"--help", "turns, .vtt", "annotate", "repair", "resolution"} <= {r["command"] for r in report["commands"]}
    peaks = {row["command"]: row["peak_mb"] for row in report["commands"]}
    assert peaks["--help"] < peaks["annotate"] / 2  # each has its own peak, and not the benchmark's
    small, large = report["kafka"]
    assert large["words"] > 5 * small["words"]
    assert large["share"] == pytest.approx(large["through_kafka"] / large["annotate"])
    assert [(row["until"], row["captions"]) for row in report["live"]] == [("text", 6), ("tags", 6)] * 2
    assert all(0 < row["p50_ms"] <= row["p95_ms"] for row in report["live"])


def test_bad_input(refusal, tmp_path):
    assert "No such file" in refusal("bench", tmp_path / "absent.txt")
    assert "is not a program" in refusal("bench", "--llama-server", tmp_path / "absent")


def test_actions_many_debates_many_viewers_and_an_archive(hustings):
    parts = [f"--only={part}" for part in ("desk", "debates", "viewers", "archive")]
    sizes = ["--debate-words=600", "--seconds=2", "--debates=2", "--viewers=300", "--replays=2"]
    report, _ = bench(hustings, *parts, *sizes)
    assert {row["kind"]: row["actions"] for row in report["desk"]}.items() >= {"words": 1, "all": 8}.items()
    assert report["debates"][0]["turns"] >= 1 and report["viewers"][0]["deliveries"] == 600
    assert all(0 < row["p50_ms"] <= row["p95_ms"] for part in ("desk", "debates", "viewers") for row in report[part])
    assert report["archive"][0]["disk_mb"] < report["archive"][1]["disk_mb"]
    assert [row["debates"] for row in report["start_up"]] == [0, 2]
