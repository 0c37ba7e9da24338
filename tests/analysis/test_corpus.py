import re

import pytest

from hustings.analysis.corpus import read_corpus
from hustings.schemas.errors import InputError

GOOD = b'{"text": "Ohio", "debate": "x", "arguments": [], "entities": [{"start": 0, "end": 4, "label": "location"}]}'


def test_a_byte_order_mark_blank_lines_and_other_fields_are_passed_over(tmp_path):
    path = tmp_path / "corpus.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + GOOD + b"\r\n\r\n" + GOOD)
    assert [(turn.text, turn.arguments_complete) for turn in read_corpus(path)] == [("Ohio", True)] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GOOD[:-1], "Invalid JSON"),
        (GOOD.replace(b"Ohio", b"\xff"), "Invalid JSON"),
        (b'{"text": "Ohio"}', "arguments: Field required"),
        (GOOD.replace(b"4", b"5"), "entities.0: 0 to 5 is not"),
        (GOOD.replace(b"location", b"claim"), "entities.0: the label 'claim'"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "corpus.jsonl"
    path.write_bytes(GOOD + b"\n\n" + line)
    with pytest.raises(InputError, match=re.escape(f"{path}, line 3: {cause}")):
        read_corpus(path)
