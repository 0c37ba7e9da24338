import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hustings.gguf.names import Names
from hustings.schemas.inline import parse, render, validate
from hustings.schemas.marks import find_marks, without

LISTED = {"Okafor": "person", "Reform": "party", "WHO": "organization", "whip": "role", "O'Néill": "person"}
LISTED |= {"Harbour Fund": "law", "Harbour Fund Board": "organization", "Harbour": "location"}
NAMES = Names(LISTED, {"reform", "who", "whip", "harbour"}.__contains__)


def over(tagged):
    text = without(tagged, find_marks(tagged))[0]
    return render(text, NAMES.over(text, parse(tagged, text)))


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ("Ask Okafor's whip.", "Ask <person>Okafor</person>'s <role>whip</role>."),
        ("ASK OKAFOR WHO WANTS REFORM", "ASK <person>OKAFOR</person> WHO WANTS REFORM"),
        ("vote <law>reform</law> says okafor", "vote <party>reform</party> says <person>okafor</person>"),
        (
            "Reform it. Who? WHO and Reform.",
            "Reform it. Who? <organization>WHO</organization> and <party>Reform</party>.",
        ),
        ("the <location>Harbour</location> Fund", "the <law>Harbour Fund</law>"),
        ("the harbour  fund board", "the <organization>harbour  fund board</organization>"),
        ("<person>Senator Okafor</person> and Okaforville", None),
        ("Mr O’Néill", "Mr <person>O’Néill</person>"),
        (unicodedata.normalize("NFD", "O'Néill"), unicodedata.normalize("NFD", "<person>O'Néill</person>")),
        ("<claim>Save the Harbour</claim> Fund", "<claim>Save the <law>Harbour Fund</law></claim>"),
    ],
)
def test_listed_names_are_laid_over_the_models(found, expected):
    assert over(found) == (expected or found)


WORDS = st.lists(st.sampled_from(["Harbour", "Fund", "Board", "Okafor", "İ", "."]), min_size=1, max_size=3).map(
    " ".join
)


@given(st.lists(st.tuples(st.sampled_from(["", "claim", "person", "law"]), WORDS), max_size=6))
def test_the_result_keeps_to_the_grammar(parts):
    tagged = " ".join(f"<{label}>{words}</{label}>" if label else words for label, words in parts)
    validity = validate(over(tagged), " ".join(words for _, words in parts))
    assert (validity.text_preserved, validity.well_formed) == (True, True)
