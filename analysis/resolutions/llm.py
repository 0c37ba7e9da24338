"""The paper's chooser: instruction-tuned models pick the tags, debate where in doubt, and label the relations."""

from collections.abc import Sequence
from itertools import cycle, islice

from ...gguf.choice import Respondent
from ...schemas.resolutions import ParagraphType, Relation
from . import prompts
from .candidates import Pairs
from .chooser import Case, Opinion
from .debate import debate, doubt
from .paragraph_types import Typed
from .proposals import propose, relate
from .retrieval import Offer


class Llm:
    def __init__(self, models: Sequence[Respondent]) -> None:
        """The first model chooses. The three agents of a debate take the models in turn."""
        self.name = f"the language model {models[0].name}"
        self._model, self._agents = models[0], list(islice(cycle(models), 3))

    def tags(self, case: Case) -> list[Opinion]:
        return [
            self._opinion(case, *paragraph) if case.loose or paragraph[1].type else Opinion(paragraph[1], {}, "")
            for paragraph in zip(
                case.reading.texts, case.typed, case.offers, case.estimates.operative.tolist(), strict=True
            )
        ]

    def relations(
        self, case: Case, types: Sequence[ParagraphType | None], pairs: Pairs
    ) -> list[tuple[Relation, float]]:
        texts, settings = case.reading.texts, case.settings
        asked = (prompts.relating(texts[at], texts[to], constrained=settings.constrained) for at, to in pairs)
        return [relate(self._model, message, settings) for message in asked]

    def _opinion(self, case: Case, text: str, typed: Typed, offer: Offer, leaning: float) -> Opinion:
        settings = case.settings
        allowed = offer.tags if settings.closed_set else case.retriever.inventory
        message = prompts.tagging(text, offer, constrained=settings.constrained)
        proposal = propose(self._model, message, allowed, settings)
        source = f"{self._model.name}, shown {len(offer.tags)} tags and {len(offer.examples)} examples"
        if settings.debate and (cause := doubt(proposal, typed.type, settings)):
            proposal = debate(self._agents, message, proposal, allowed, settings)
            source += f", after a debate ({', '.join(agent.name for agent in self._agents)}) because {cause}"
            # Small models agree with each other on wrong types, so a debate alone is not enough to overrule.
            if typed.type and typed.type != proposal.type == ("operative" if leaning > 0 else "preambular"):
                typed = Typed(proposal.type, f"the debate and a model of its wording overruled the rule's {typed.type}")
        source += ", with confidences " + ("from its logits" if proposal.constrained else "as it wrote them")
        if proposal.reasoning:
            source += f" (it first wrote: “{proposal.reasoning[:300]}”)"
        return Opinion(typed, proposal.confidences, source)
