import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hustings.schemas.encoding import text_of


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]), min_size=1), st.booleans())
@example("世界和平", True)
def test_valid_utf_8_is_always_read_as_such(odd, in_english):
    text = f"The delegate said {odd} and sat down.\n" if in_english else odd
    assert text_of(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_other_encodings_and_line_ends(encoding):
    assert text_of("Inés’s café,\r\nthen\rtea.".encode(encoding)) == "Inés’s café,\nthen\ntea."
