import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from hustings.api import Annotator, HustingsError, read_turns

EXAMPLES = re.findall(r"(?s)```python\n(.*?)```", (Path(__file__).parents[2] / "docs/library.md").read_text())


@pytest.mark.parametrize("example", EXAMPLES, ids=["api", "spacy"])
def test_the_manuals_examples_run(example, tmp_path):
    result = subprocess.run([sys.executable, "-c", example], capture_output=True, text=True, cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_misuse_is_told(tmp_path):
    (path := tmp_path / "talk.txt").write_text("VOSS: Yes.\nROWE: No.")
    with Annotator() as annotator:
        assert [each.turn.speaker for each in annotator.annotate(read_turns(path))] == ["VOSS", "ROWE"]
        with pytest.raises(HustingsError, match="list of turns"):
            annotator.annotate(str(path))
    with pytest.raises(HustingsError, match="closed"):
        annotator.tag("Yes.")
    with pytest.raises(HustingsError, match="one-pass, jaet"):
        Annotator("fast")


def test_the_component_keeps_other_entities_and_survives_saving(tmp_path):
    nlp = spacy.blank("en")
    patterns = [{"label": "MONEY", "pattern": "fares"}, {"label": "RIVER", "pattern": "the Ohio River"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("hustings", config={"min_confidence": 0.1})
    texts = ["We must cut fares on the Ohio River.", "", " \n", "Thank you, Senator Kennedy."]
    expected = [[(span.text, span.label_) for span in nlp(text).ents] for text in texts]
    assert expected[0] == [("fares", "MONEY"), ("Ohio River", "location")]
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert [[(span.text, span.label_) for span in doc.ents] for doc in copy.pipe(texts, batch_size=3)] == expected
