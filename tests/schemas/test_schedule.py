import pytest

from hustings.schemas.speech import Speech, schedule


@pytest.mark.parametrize(
    ("starts", "due"),
    [
        ([100, 110, 130], [0, 10, 30]),
        ([None, None, None], [0, 2, 4]),
        ([100, 110, 5, 25], [0, 10, 12, 32]),
        ([100, None, 130], [0, 2, 30]),
        ([100, 100, 100, 160], [0, 2, 4, 60]),
        ([100, 100, 101], [0, 2, 2]),
    ],
)
def test_the_clock_or_else_a_speaking_pace(starts, due):
    assert list(schedule([Speech(text="six words take two whole seconds", start=start) for start in starts])) == due
