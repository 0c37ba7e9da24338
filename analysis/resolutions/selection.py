"""The closed set, the thresholds and the caps, which hold whatever a chooser says."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ...schemas.resolutions import ChosenTag, Link, Tag
from .settings import Settings


def select_tags(confidences: Mapping[Tag, float], offered: Sequence[Tag], settings: Settings) -> tuple[ChosenTag, ...]:
    chosen: list[ChosenTag] = []
    dimensions: Counter[str] = Counter()
    for tag, confidence in sorted(confidences.items(), key=lambda item: -item[1]):
        if confidence < settings.tag_threshold or len(chosen) == settings.most_tags:
            break
        if dimensions[tag.dimension] < settings.most_per_dimension and (tag in offered or not settings.closed_set):
            dimensions[tag.dimension] += 1
            chosen.append(ChosenTag(**tag.model_dump(), confidence=round(confidence, 3)))
    return tuple(chosen)


def select_links(links: Iterable[Link], settings: Settings) -> tuple[Link, ...]:
    sure = [link for link in links if link.confidence >= settings.link_threshold]
    return tuple(sorted(sure, key=lambda link: -link.confidence)[: settings.most_links])
