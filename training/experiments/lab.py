"""What every experiment needs: turns to score on, small models to train, and a folder that keeps what is done."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from ...analysis.corpus import LabelledTurn
from ...gguf.engines import open_engine
from ...gguf.files import model_file
from ...gguf.hardware import Hardware
from ...gguf.shipped import SHIPPED, Engine
from ...schemas.spans import LAYERS, Annotation
from ..debates.recipe import DEFAULTS
from .grouping import spread

if TYPE_CHECKING:
    from ..debates.loop import Progress

_ANNOTATIONS = TypeAdapter(list[Annotation])
# one-pass is that much faster, and is scored on that many more words.
_ONE_PASS_FACTOR = 4
# Few steps, so they are small and bold.
_SMALL = replace(DEFAULTS["jaet"], rate=1.5e-3, batch=768, rank=16, varied=False)


@dataclass(frozen=True)
class Row:
    name: str
    gold: Sequence[LabelledTurn]
    # The predictions of each seed.
    runs: Sequence[Sequence[Annotation]]
    layers: tuple[str, ...] = LAYERS


@dataclass(frozen=True)
class Lab:
    train: Sequence[LabelledTurn]
    test: Sequence[LabelledTurn]
    folder: Path
    cache: Path
    words: int
    epochs: float
    seeds: int
    hardware: Hardware
    reporter: Callable[[], Callable[[Progress], None]]

    def sample(self, engine: Engine) -> list[LabelledTurn]:
        return spread(self.test, self.words * (_ONE_PASS_FACTOR if engine == "one-pass" else 1))

    def shipped(self, engine: Engine) -> Path:
        return model_file(SHIPPED[engine], self.cache, self.hardware.report)

    def tagged(self, model: Path, turns: Sequence[LabelledTurn], **options: Any) -> list[Annotation]:
        def tag() -> list[Annotation]:
            with open_engine(model, hardware=self.hardware, **options) as tagger:
                return list(tagger.tag(turns))

        return self.kept(model, turns, options, tag)

    def kept(
        self, model: Path, turns: Sequence[LabelledTurn], manner: object, tag: Callable[[], list[Annotation]]
    ) -> list[Annotation]:
        """What `tag` returned for these in an earlier run, if there was one."""
        path = self.folder / "predictions" / f"{model.stem}-{_checksum(turns, manner)}.json"
        if not path.exists():
            self.hardware.report(f"Tagging {len(turns):,} turns with {model.stem}")
            path.parent.mkdir(parents=True, exist_ok=True)
            (partial := path.with_suffix(".partial")).write_bytes(_ANNOTATIONS.dump_json(tag()))
            partial.replace(path)
        return _ANNOTATIONS.validate_json(path.read_bytes())

    def small_model(self, name: str, seed: int, turns: Sequence[LabelledTurn] = (), **changes: Any) -> Path:
        """A jaet model from its base. Those of one seed see the same turns."""
        from ..debates.run import train  # torch takes seconds to import

        recipe, turns = replace(_SMALL, epochs=self.epochs, seed=seed, **changes), turns or self.train
        folder = self.folder / "models" / f"{name}-{_checksum(turns, recipe)}"
        if not (path := folder / f"{folder.name}.gguf").exists():
            self.hardware.report(f"Training {name}, seed {seed}")
            train(recipe, turns, folder, self.reporter(), lambda _: None)
        return path


def _checksum(turns: Iterable[LabelledTurn], manner: object) -> str:
    return f"{zlib.crc32(''.join([repr(manner), *(turn.model_dump_json() for turn in turns)]).encode()):08x}"
