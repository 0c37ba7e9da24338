import io
import json
import time
import zipfile
import zlib
from importlib.resources import files

import pytest

from hustings.schemas.errors import InputError
from hustings.stream.documents.read import read_document, read_resolution


def zipped(name, content):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


def clauses(count):
    return [
        f"{n}. Urges the city to repair the quay at berth {n} before the winter storms;" for n in range(1, count + 1)
    ]


OTHER_TEXTS = {
    "debate": (files("hustings.cli") / "sample_debate.txt").read_text("utf-8"),
    "recipe": "Bread\n\n" + "\n".join(f"{n}. Knead the dough, which you should then leave to rise." for n in range(9)),
    "letter": "Dear Sam,\n\nThanks for the box.\n\nConsidering the snow, it came fast.\n\nAll is well.\n\nYours,\nJo",
    "news": "Council passes resolution\n\nThe council met on Monday.\n\nIt voted for a wall.\n\nWork starts in May.",
    "table": "name,rent\nEastbank,900\nCannery,1200\n",
}


@pytest.mark.parametrize("kind", OTHER_TEXTS)
def test_other_texts_are_refused_unless_forced(kind):
    data = OTHER_TEXTS[kind].encode()
    with pytest.raises(InputError, match=r"^file: not a resolution"):
        read_resolution("file", data)
    assert read_document("file", data, force=True).resolution.paragraphs


BAD = {
    "is empty": lambda: b"",
    "a picture": lambda: b"\x89PNG\r\n",
    "binary data": lambda: bytes(range(256)) * 4,
    "broken JSON": lambda: b'{"body": ',
    "JSON, but not a resolution": lambda: b'{"speaker": "A"}',
    "text_fr": lambda: b'[{"text_fr": 3}]',
    "not a Word document": lambda: zipped("xl/workbook.xml", ""),
    "damaged": lambda: zipped("word/document.xml", "<"),
    "100,000,000 bytes unpacked": lambda: zipped("word/document.xml", bytes(100_000_001)),
    "25,000,000 bytes": lambda: bytes(25_000_001),
    "3,000,000 characters": lambda: b"word " * 600_001,
    "5,000 paragraphs": lambda: "\n".join(clauses(5001)).encode(),
    "5,000 paragraphs;": lambda: json.dumps({"body": {"paragraphs": [{"para": "a"}] * 5001}}).encode(),
    "50,000 characters": lambda: b"# Title\n" + b"![" * 1_000_000,
    "in one paragraph": lambda: b"Noting this,\n1. Urges that;\n2. Urges" + b" more" * 10_000 + b".",
}


@pytest.mark.parametrize("cause", BAD)
def test_the_message_names_the_file_and_the_cause(cause):
    with pytest.raises(InputError, match=f"^file[:,].*{cause}"):
        read_resolution("file", BAD[cause]())


def test_a_pdf_that_unpacks_to_gigabytes_is_refused():
    packer = zlib.compressobj()
    first, again = (packer.compress(b" " * 2**24) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    stream = first + again * 120
    data = (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream endobj\ntrailer<</Root 1 0 R>>"
    ) % (len(stream), stream)
    with pytest.raises(InputError, match="1 GB to unpack"):
        read_resolution("file", data)


@pytest.mark.parametrize("form", ["wrapped-close", "markdown"])
def test_time_is_linear(savers, form):
    def seconds(count):
        data, start = savers[form]("Quays", clauses(count)), time.process_time()
        assert len(read_resolution("file", data).paragraphs) == count
        return time.process_time() - start

    assert seconds(5000) < 30 * seconds(500)
