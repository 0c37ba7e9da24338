"""The stages in their order: type, retrieval, choice and debate, relations."""

from collections.abc import Sequence

from ...schemas.resolutions import ChosenTag, Finding, Findings, Link, Paragraph, Resolution, Tag
from .candidates import candidate_pairs
from .chooser import Case, Chooser
from .explanation import explain_paragraph, explain_resolution
from .inventory import EDUCATION
from .learned import Learned
from .models import Models, load
from .paragraph_types import Typed, by_rule, by_structure
from .reading import Embeds, Reading, read
from .retrieval import Example, Retriever
from .selection import select_links, select_tags
from .settings import LEARNED, Settings


class Pipeline:
    def __init__(
        self,
        embedder: Embeds,
        inventory: Sequence[Tag],
        settings: Settings = LEARNED,
        chooser: Chooser | None = None,
        examples: Sequence[Example] = (),
        models: Models | None = None,
    ) -> None:
        self._models = models or load()
        self.embedder, self.settings, self.chooser = embedder, settings, chooser or Learned(self._models)
        known = dict(zip(EDUCATION, self._models.facts.prototypes, strict=True))
        self._retriever = Retriever(embedder, inventory, examples, known)

    def analyse(self, resolution: Resolution) -> Findings:
        return self.decide(read(resolution, self.embedder), self.settings)

    def decide(self, reading: Reading, settings: Settings) -> Findings:
        """Nearly all the learned chooser's time goes into the reading, which serves for any settings."""
        numbers = [paragraph.number for paragraph in reading.paragraphs]
        if not numbers:
            return Findings(paragraphs=(), think="There are no paragraphs.")
        estimates = self._models.heads.estimate(reading)
        if settings.types == "rule":
            typed = [by_rule(cue) for cue in reading.cues]
        else:
            typed = by_structure(reading.cues, estimates.operative.tolist())
        case = Case(
            reading, estimates, typed, self._retriever.offers(reading.vectors, settings), self._retriever, settings
        )
        opinions = self.chooser.tags(case)
        types = [opinion.typed.type for opinion in opinions]
        pairs = candidate_pairs(reading.vectors, types, settings)
        weighed: list[list[Link]] = [[] for _ in numbers]
        for (later, earlier), (relation, sure) in zip(pairs, self.chooser.relations(case, types, pairs), strict=True):
            weighed[later].append(Link(paragraph=numbers[earlier], relation=relation, confidence=round(sure, 3)))
        findings = []
        for number, opinion, offer, candidates in zip(numbers, opinions, case.offers, weighed, strict=True):
            tags, links = select_tags(opinion.confidences, offer.tags, settings), select_links(candidates, settings)
            think = explain_paragraph(case, opinion, tags, links, len(candidates))
            findings.append(Finding(number=number, type=opinion.typed.type, tags=tags, links=links, think=think))
        return Findings(paragraphs=tuple(findings), think=explain_resolution(case, findings, self.chooser.name))

    def tag(self, texts: Sequence[str]) -> list[tuple[ChosenTag, ...]]:
        """The tags of loose statements, each judged alone. One that fits no tag gets none."""
        if not texts:
            return []
        paragraphs = tuple(Paragraph(number=number, text=text) for number, text in enumerate(texts))
        reading = read(Resolution(name="statements", paragraphs=paragraphs), self.embedder, loose=True)
        typed = [Typed(None, "it is a loose statement")] * len(texts)
        offers = self._retriever.offers(reading.vectors, self.settings)
        estimates = self._models.heads.estimate(reading)
        opinions = self.chooser.tags(
            Case(reading, estimates, typed, offers, self._retriever, self.settings, loose=True)
        )
        return [
            select_tags(opinion.confidences, offer.tags, self.settings)
            for opinion, offer in zip(opinions, offers, strict=True)
        ]
