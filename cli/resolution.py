"""`hustings resolution`: paragraph types, tags and relations for each file."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from ..analysis.resolutions.inventory import SHIPPED, read_inventory, suited_to
from ..analysis.resolutions.pipeline import Pipeline
from ..schemas.errors import HustingsError, InputError
from ..schemas.resolutions import Findings, Tag
from ..stream.documents import answers, limits, outputs
from ..stream.documents.genre import NotAResolution
from ..stream.documents.page import as_html
from ..stream.documents.read import Document, read_document
from .chooser import add_pipeline_options, open_pipeline
from .terminal import complain, say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="the shared task's JSON, UN-RES JSON, text, Markdown, DOCX or a text PDF",
    )
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder for the results")
    parser.add_argument("--format", choices=["json", "html"], type=str.lower, default="json", help="default: json")
    parser.add_argument(
        "--inventory",
        metavar="TAGS",
        help="education, general, or a CSV file of dimension,category,code "
        "(default: education for the task's JSON and for resolutions on education, else general)",
    )
    parser.add_argument("--force", action="store_true", help="analyse text that does not read as a resolution")
    add_pipeline_options(parser)


def run(options: argparse.Namespace) -> int:
    given = read_inventory(options.inventory) if options.inventory else None
    if options.out.exists() and not options.out.is_dir():
        raise InputError(f"--out: {options.out} is a file, not a folder")
    paths = outputs.distinct(options.files)
    targets = outputs.Outputs(options.out, f".{options.format}", paths)
    failed = False
    with ExitStack() as stack:
        # Opened for the first file that needs it, so that bad input is refused before any model is fetched.
        pipeline = cache(lambda tags: stack.enter_context(open_pipeline(options, tags)))
        for path in paths:
            try:
                with path.open("rb") as file:
                    document = read_document(str(path), file.read(limits.MAX_FILE_BYTES + 1), options.force)
                target = targets.claim(path)
            except (InputError, OSError) as error:
                complain(
                    InputError(f"{error}; if it is one, add --force") if isinstance(error, NotAResolution) else error
                )
                failed = True
                continue
            options.out.mkdir(parents=True, exist_ok=True)
            name = Path(options.inventory).name if given else _default_inventory(document)
            tags = given or SHIPPED[name]
            # A model that cannot be opened would fail every file, and so ends the command.
            opened = pipeline(tags)
            try:
                outputs.write(target, _result(document, opened, name, tags, options.format))
            except HustingsError as error:
                complain(HustingsError(f"{path}: {error}"))
                failed = True
            else:
                say(f"{path} -> {target}: {len(document.resolution.paragraphs)} paragraphs, {name} inventory")
    return int(failed)


def _default_inventory(document: Document) -> str:
    # Results that were made from other formats have a null RECOMMENDATION, and may be on any subject.
    of_the_task = document.task is not None and document.task.get("RECOMMENDATION", "") is not None
    return "education" if of_the_task else suited_to(document.resolution)


def _result(document: Document, pipeline: Pipeline, inventory: str, tags: Sequence[Tag], form: str) -> str:
    found = pipeline.analyse(document.resolution)
    think = f"{outputs.SIGNATURE} with the {inventory} inventory. {found.think}".strip()
    findings = Findings(paragraphs=found.paragraphs, think=think)
    task = answers.filled(document, findings)
    answers.validate(task, tags)
    return as_html(document.resolution, findings, inventory) if form == "html" else answers.as_json(task)
