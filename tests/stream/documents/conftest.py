"""A title and paragraphs, saved in each format. Each saver returns the file's bytes."""

import io
import re
import textwrap
from importlib.resources import files
from xml.sax.saxutils import escape

import docx
import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph


def text(title, paragraphs, width=None, between="\n\n"):
    fill = (lambda each: textwrap.fill(each, width, break_on_hyphens=False)) if width else str
    return between.join(map(fill, [title, *paragraphs])).encode()


def markdown(title, paragraphs):
    marked = [re.sub(r"^(\d+\. )?([^\W\d]+)", r"\1*\2*", each) for each in paragraphs]
    return text(f"# {title}", marked)


def word(title, paragraphs):
    """Numbers that run on from 1 are left to Word."""
    document, count = docx.Document(), 1
    document.add_heading(title, 0)
    document.sections[0].header.paragraphs[0].text = "Office of the Clerk"
    for each in paragraphs:
        numbered = each.startswith(f"{count}. ")
        document.add_paragraph(each.removeprefix(f"{count}. "), "List Number" if numbered else None)
        count += numbered
    document.save(saved := io.BytesIO())
    return saved.getvalue()


def pdf(title, paragraphs, height=500, columns=1, **style):
    def furnish(canvas, document):
        canvas.setFont("Times-Roman", 11)
        canvas.drawString(60, height - 35, "Office of the Clerk")
        canvas.drawString(60, 30, f"Minutes, sheet {document.page}")

    body = ParagraphStyle("body", **{"fontName": "Times-Roman", "fontSize": 11, "leading": 14, "spaceAfter": 8} | style)
    top = ParagraphStyle("title", fontName="Times-Bold", fontSize=15, leading=18, spaceAfter=14)
    frames = [Frame(60 + 480 * n / columns, 55, 480 / columns - 10, height - 110) for n in range(columns)]
    document = BaseDocTemplate(saved := io.BytesIO(), pagesize=(595, height))
    document.addPageTemplates(PageTemplate(frames=frames, onPage=furnish))
    document.build([Paragraph(escape(title), top), *(Paragraph(escape(each), body) for each in paragraphs)])
    return saved.getvalue()


SAVERS = {
    "spaced": text,
    "line-each": lambda *parts: text(*parts, between="\n"),
    "wrapped": lambda *parts: text(*parts, width=72),
    "wrapped-close": lambda *parts: text(*parts, width=72, between="\n"),
    "markdown": markdown,
    "word": word,
    "pdf": pdf,
    "pdf-close": lambda *parts: pdf(*parts, spaceAfter=0),
    "pdf-columns": lambda *parts: pdf(*parts, height=300, columns=2, alignment=4, firstLineIndent=15, spaceAfter=0),
}


@pytest.fixture(params=SAVERS)
def save(request):
    return SAVERS[request.param]


@pytest.fixture(scope="session")
def savers():
    return SAVERS


@pytest.fixture(scope="session")
def sample():
    title, *paragraphs = (files("hustings.cli") / "sample_resolution.txt").read_text("utf-8").strip().split("\n\n")
    return title, paragraphs
