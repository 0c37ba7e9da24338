from dataclasses import replace

import pytest

from hustings.analysis.resolutions.debate import debate, doubt
from hustings.analysis.resolutions.proposals import Proposal
from hustings.analysis.resolutions.settings import PAPER
from hustings.schemas.resolutions import Tag

TAGS = A, B, C, D = [Tag(dimension="same", category=code, code=code) for code in "ABCD"]


@pytest.mark.parametrize(
    ("by_rule", "confidences", "cause"),
    [
        ("preambular", {A: 0.9}, "type"),
        ("operative", {A: 0.9, B: 0.85}, "close"),
        ("operative", {A: 0.9, B: 0.6, C: 0.5}, "dimension"),
        ("operative", {A: 0.9, B: 0.6, C: 0.1}, None),
        (None, {}, None),
    ],
)
def test_only_uncertain_answers_are_debated(by_rule, confidences, cause):
    found = doubt(Proposal("operative", confidences), by_rule, PAPER)
    assert cause in found if cause else found is None


class Stubborn:
    """In each reply it takes, of every choice, the first option that has one of that reply's words."""

    def __init__(self, *replies):
        self.replies, self.asked = iter(replies), []

    def ask(self, message, reasoning):
        self.asked.append(message)
        self.wanted = [*next(self.replies), '[{"', "true", "}]}"]
        return ""

    def choose(self, options):
        place = next((at for word in self.wanted for at, option in enumerate(options) if word in option), 0)
        return place, [float(at == place) for at in range(len(options))]


def test_agents_rebut_once_and_the_selector_keeps_to_what_they_proposed():
    agents = [
        Stubborn(["operative", '"A"'], ["preambular", '"D"', '"B"']),
        Stubborn(["operative", '"B"'], ["operative", '"B"']),
        Stubborn(["operative", '"C"'], ["operative", '"A"']),
    ]
    verdict = debate(agents, "Tag it.", Proposal("operative", {D: 0.9}), TAGS, replace(PAPER, reasoning=0))
    assert (verdict.type, list(verdict.confidences)) == ("operative", [B])
    assert [len(agent.asked) for agent in agents] == [2, 2, 2]
    assert "Agent 1 says operative, with D" in agents[2].asked[1]
    assert "Agent 3 says operative, with C" in agents[0].asked[0]
