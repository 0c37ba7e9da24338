import json


def test_measures_every_contender_and_scene(hustings):
    """The figures depend on the machine, so none is held to a bound."""
    result = hustings("bench", "--words=60", "--seconds=2", "--format=json")
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    one_pass, jaet, stock = report["speed"]
    assert jaet["model"] == stock["model"] != one_pass["model"]
    assert round(jaet["times_stock"], 6) == round(jaet["words_per_second"] / stock["words_per_second"], 6)
    assert [(row["until"], row["captions"]) for row in report["live"]] == [("text", 6), ("tags", 6)] * 2
    assert all(0 < row["p50_ms"] <= row["p95_ms"] for row in report["live"])
