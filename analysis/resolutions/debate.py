"""Stage 4: three agents propose and rebut once, and a constrained selector decides."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...gguf.choice import Respondent
from ...schemas.resolutions import ParagraphType, Tag
from .proposals import Proposal, propose
from .settings import Settings

# Agents that share a model would otherwise say the same.
_BRIEFS = (
    "",
    "\n\nBe strict: give only tags that the paragraph names outright.",
    "\n\nBe thorough: also weigh whom the paragraph concerns, and at which level.",
)
_REBUT = "You are agent {}. Say where the others are wrong, if they are, and give your own answer again."
_SELECT = "You are the selector. Decide between these answers."


def doubt(proposal: Proposal, by_rule: ParagraphType | None, settings: Settings) -> str | None:
    """Why this answer needs a debate, if it does."""
    confidences = sorted(proposal.confidences.values(), reverse=True)
    sure = Counter(tag.dimension for tag, it in proposal.confidences.items() if it >= settings.tag_threshold)
    if by_rule and proposal.type != by_rule:
        return "the rule and the model disagreed on the type"
    if len(confidences) > 1 and confidences[0] - confidences[1] < settings.debate_margin:
        return "the two best tags were close"
    if max(sure.values(), default=0) > settings.most_per_dimension:
        return "too many tags came from one dimension"
    return None


def debate(
    agents: Sequence[Respondent], message: str, first: Proposal, allowed: Sequence[Tag], settings: Settings
) -> Proposal:
    """`first` is the first agent's proposal, and that agent's model also selects, from the tags still proposed."""
    seats = [(agent, message + brief) for agent, brief in zip(agents, _BRIEFS, strict=True)]
    opening = _minutes([first, *(propose(agent, asked, allowed, settings) for agent, asked in seats[1:])], settings)
    rebuttals = [
        propose(agent, f"{asked}\n\n{opening}\n{_REBUT.format(seat)}", allowed, settings)
        for seat, (agent, asked) in enumerate(seats, 1)
    ]
    proposed = [tag for tag in allowed if any(tag in rebuttal.confidences for rebuttal in rebuttals)]
    closing = f"{message}\n\n{_minutes(rebuttals, settings)}\n{_SELECT}"
    verdict = propose(agents[0], closing, proposed, replace(settings, constrained=True))
    # A selector that overrules all three agents on the type is outside its closed set.
    types = {rebuttal.type for rebuttal in rebuttals}
    return verdict if verdict.type in types else replace(verdict, type=types.pop())


def _minutes(proposals: Sequence[Proposal], settings: Settings) -> str:
    lines = []
    for seat, proposal in enumerate(proposals, 1):
        codes = ", ".join(tag.code for tag, it in proposal.confidences.items() if it >= settings.tag_threshold)
        lines.append(f"Agent {seat} says {proposal.type}, with {codes or 'no tags'}. {proposal.reasoning[:400]}")
    return "\n".join(lines)
