import pytest

from hustings.schemas.inline import render
from hustings.schemas.repair import settle
from hustings.schemas.spans import Annotation, Repair, Span

TEXT = "aa bb cc dd ee"


def spans(listed):
    return tuple(Span(start=start, end=end, label=label) for start, end, label in listed)


@pytest.mark.parametrize(
    ("arguments", "entities", "wanted", "kinds"),
    [
        ([(2, 6, "claim")], [], "aa <claim>bb</claim> cc dd ee", []),
        ([(0, 5, "claim")], [(3, 8, "law")], "<claim>aa <law>bb cc</law></claim> dd ee", ["crossing"]),
        ([(6, 14, "claim")], [(3, 8, "law")], "aa <claim><law>bb cc</law> dd ee</claim>", ["crossing"]),
        ([(3, 5, "claim")], [(0, 8, "law")], "<claim><law>aa bb cc</law></claim> dd ee", ["crossing"]),
        (
            [(0, 5, "claim"), (6, 14, "premise")],
            [(3, 11, "law")],
            "<claim>aa</claim> <premise><law>bb cc dd</law> ee</premise>",
            ["crossing"],
        ),
        ([], [(0, 8, "law"), (3, 5, "date")], "<law>aa bb cc</law> dd ee", ["overlap"]),
        ([], [(3, 8, "date"), (0, 5, "law")], "<law>aa bb</law> <date>cc</date> dd ee", ["overlap"]),
        ([(0, 5, "claim"), (0, 5, "premise")], [], "<claim>aa bb</claim> cc dd ee", ["overlap"]),
        ([(12, 99, "claim")], [], "aa bb cc dd <claim>ee</claim>", ["outside"]),
        ([(2, 3, "claim"), (0, 2, "law")], [], TEXT, ["empty", "unknown"]),
    ],
)
def test_spans_are_brought_within_the_grammar(arguments, entities, wanted, kinds):
    earlier = Repair(kind="changed", fault="text", at=0, detail="")
    result = settle(TEXT, Annotation(arguments=spans(arguments), entities=spans(entities), repairs=(earlier,)))
    assert render(TEXT, result) == wanted
    assert [change.kind for change in result.repairs] == ["changed", *kinds]
