"""`hustings prepare`: loads a debate file, before the debate or during it."""

import argparse
import asyncio
import getpass
from pathlib import Path
from typing import TYPE_CHECKING

from ..schemas.errors import InputError
from ..schemas.speech import MAX_SPEAKER_CHARACTERS
from ..stream.attaching import attach, debated
from ..stream.broker.store import Store
from .broker import add_broker_options, checked_debate, open_store
from .terminal import complain, put, say

if TYPE_CHECKING:
    from .debate_file import DebateFile

_POLL_SECONDS = 0.5


def add_author_option(parser: argparse.ArgumentParser) -> None:
    def name(text: str) -> str:
        if not 0 < len(text.strip()) <= MAX_SPEAKER_CHARACTERS:
            raise ValueError(text)
        return text.strip()

    parser.add_argument("--author", type=name, metavar="NAME", help="for the history (default: your login name)")


def author_of(options: argparse.Namespace) -> str:
    try:
        return options.author or getpass.getuser()
    except KeyError, OSError:
        raise InputError("this user has no login name: give --author") from None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.toml")
    parser.add_argument("--debate", metavar="ID", help="default: the file's name")
    parser.add_argument(
        "--follow", action="store_true", help="load it again whenever it, or a file that it names, is saved"
    )
    add_author_option(parser)
    add_broker_options(parser)


def run(options: argparse.Namespace) -> None:
    asyncio.run(_prepare(options, checked_debate(options.debate or options.file.stem)))


async def _prepare(options: argparse.Namespace, debate: str) -> None:
    from .debate_file import read_debate_file

    given = read_debate_file(options.file)
    async with open_store(options) as store:
        seen = _saved(given.files)
        await load(store, debate, given, author_of(options))
        while options.follow:
            await asyncio.sleep(_POLL_SECONDS)
            if seen != (seen := _saved(given.files)):
                try:
                    await load(store, debate, given := read_debate_file(options.file), author_of(options))
                except (InputError, OSError) as error:
                    complain(error)
                    say("The last good version stays in force")


def _saved(files: list[Path]) -> list[int | None]:
    return [file.stat().st_mtime_ns if file.exists() else None for file in files]


async def load(store: Store, debate: str, given: DebateFile, author: str) -> None:
    from ..analysis.desk.desk import Desk
    from ..schemas.actions import Prepare
    from ..stream.desk.records import current, record

    (debate, desk), brief = await current(store, debate, Desk), given.brief
    if given.resolution:
        await attach(store, debated(debate, given.resolution))
    if brief != desk.brief:
        await record(store, debate, [Prepare(debate=debate, author=author, brief=brief)])
    if brief.recording and brief.recording.file and not Path(brief.recording.file).exists():  # noqa: ASYNC240
        say(f"There is no {brief.recording.file} yet. It will play once it is there.")
    counts = f"{len(brief.roster)} on the roster, {len(brief.watchlist)} on the watchlist"
    put(f"{debate}: {counts}, {len(brief.checks)} earlier checks")
