"""Hustings as a library: it annotates text with no broker."""

import threading
from collections.abc import Iterable
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Self

from .analysis.names_table import read_names
from .analysis.notes.taker import with_notes
from .analysis.tagging import tagged
from .cli.engine import shipped_file
from .gguf.engines import open_engine
from .gguf.hardware import Hardware
from .gguf.shipped import DEFAULT_ENGINE, SHIPPED, Engine
from .schemas.errors import HustingsError, InputError, ModelError
from .schemas.messages import DEBATE_ID_RULE, is_debate_id
from .schemas.side_stream import Noted
from .schemas.spans import Annotation, Span
from .schemas.speech import Speech
from .stream.exports import FORMATS
from .stream.readers.decoding import decode
from .stream.readers.transcript import read

__all__ = ["Annotation", "Annotator", "HustingsError", "Noted", "Span", "Speech", "export", "read_turns"]

File = str | PathLike[str]


class Annotator:
    """Holds a model until it is closed. Threads may share it, and take turns."""

    def __init__(
        self,
        engine: Engine | None = None,
        *,
        model: File | None = None,
        names: File | None = None,
        threads: int | None = None,
        gpu_layers: int | None = None,
    ) -> None:
        """The arguments are those of `hustings annotate`."""
        if engine not in (None, *SHIPPED):
            raise InputError(f"the engine is one of {', '.join(SHIPPED)}, not {engine!r}")
        listed = read_names(Path(names)) if names else None
        path = Path(model) if model else shipped_file(engine or DEFAULT_ENGINE)
        self._stack, self._busy, self._closed = ExitStack(), threading.Lock(), False
        opening = open_engine(path, engine=engine, hardware=Hardware(threads, gpu_layers), names=listed)
        self._tagger = self._stack.enter_context(opening)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._busy:
            self._closed = True
            self._stack.close()

    def tag(self, text: str | Speech) -> Annotation:
        return self.tag_all([text])[0]

    def tag_all(self, texts: Iterable[str | Speech]) -> list[Annotation]:
        """Faster than one at a time, with the same results."""
        return [
            Annotation(arguments=it.arguments, entities=it.entities, repairs=it.repairs)
            for it, _ in self._tagged(texts, "text")
        ]

    def annotate(self, turns: Iterable[str | Speech], debate: str = "debate") -> list[Noted]:
        """A debate's turns with their tags and their notes."""
        if not is_debate_id(debate):
            raise InputError(DEBATE_ID_RULE)
        return list(with_notes(self._tagged(turns, debate)))

    def _tagged(self, texts: Iterable[str | Speech], debate: str) -> list[Noted]:
        if isinstance(texts, str):
            raise InputError("give a list of turns, or one text to `tag`; `read_turns` reads a file")
        turns = [Speech(text=text) if isinstance(text, str) else text for text in texts]
        with self._busy:
            if self._closed:
                raise ModelError("this Annotator is closed")
            return list(map(Noted, tagged(self._tagger, {debate: turns})))


def read_turns(path: File) -> list[Speech]:
    """From a transcript in any format that `hustings turns` reads."""
    return [turn for each in read([decode(str(path), Path(path).read_bytes())]) for turn in each.turns]


def export(turns: Iterable[Noted], format: str) -> bytes:
    """What `hustings annotate --format` writes."""
    if format not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {format!r}")
    return b"".join(FORMATS[format].write(turns))
