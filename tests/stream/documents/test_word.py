import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from hustings.stream.documents.read import read_resolution

W = nsdecls("w")


def texts(document):
    document.save(saved := io.BytesIO())
    return [each.text for each in read_resolution("file", saved.getvalue()).paragraphs]


def test_automatic_numbers_are_counted_as_word_draws_them():
    document = docx.Document()
    levels = [(3, "decimal", "Section %1."), (1, "lowerLetter", "(%2)"), (1, "lowerRoman", "(%3)")]
    scheme = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for n, (start, form, text) in enumerate(levels)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    for xml in [
        f'<w:abstractNum {W} w:abstractNumId="50">{scheme}</w:abstractNum>',
        f'<w:num {W} w:numId="50"><w:abstractNumId w:val="50"/></w:num>',
        f'<w:num {W} w:numId="51"><w:abstractNumId w:val="50"/>{restart}</w:num>',
    ]:
        document.part.numbering_part.element.append(parse_xml(xml))
    items = [(50, 0, "Urges:"), (50, 1, "A;"), (50, 2, "B;"), (50, 2, "C;"), (50, 1, "D;"), (50, 0, "Asks:")]
    for list_id, level, text in [*items, (50, 1, "E;"), (51, 0, "Notes it;"), (51, 0, "Decides it.")]:
        numbering = f'<w:numPr {W}><w:ilvl w:val="{level}"/><w:numId w:val="{list_id}"/></w:numPr>'
        document.add_paragraph(text)._p.get_or_add_pPr().append(parse_xml(numbering))
    assert texts(document) == [
        "Section 3. Urges: (a) A; (i) B; (ii) C; (b) D;",
        "Section 4. Asks: (a) E;",
        "Section 1. Notes it;",
        "Section 2. Decides it.",
    ]


def test_tracked_changes_read_as_accepted():
    document = docx.Document()
    document.add_paragraph("Noting the deficit,")
    paragraph = document.add_paragraph("1. Decides to ")
    paragraph._p.append(parse_xml(f"<w:del {W}><w:r><w:delText>raise</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {W}><w:r><w:t>cut</w:t></w:r></w:ins>"))
    paragraph.add_run(" (ask the mayor)").font.hidden = True
    paragraph.add_run(" the tax.")
    assert texts(document) == ["Noting the deficit,", "1. Decides to cut the tax."]


def test_clauses_laid_out_in_a_table():
    document = docx.Document()
    cells = ["WHEREAS,", "the quay is unsafe; and", "1.", "Decides to close it."]
    for cell, text in zip(document.add_table(2, 2)._cells, cells, strict=True):
        cell.text = text
    assert texts(document) == ["WHEREAS, the quay is unsafe; and", "1. Decides to close it."]
