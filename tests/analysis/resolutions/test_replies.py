import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from hustings.analysis.resolutions.replies import RelationReply, TagReply, free_reply, parse_reply


@pytest.mark.parametrize(
    "text",
    [
        '{"type": "operative", "tags": [{"code": "TAX", "confidence": 1}]}',
        'Here it is:\n```json\n{"Type": "Operative", "tags": ["TAX",],}\n```',
        "{type: 'operative', tags: [{code: 'TAX'",
    ],
)
def test_malformed_json_is_repaired(text):
    reply = parse_reply(text, TagReply)
    assert (reply.type, [(tag.code, tag.confidence) for tag in reply.tags]) == ("operative", [("tax", 1)])


@given(st.text() | st.text('{}[]":, relationmodifying01'))
def test_any_text_is_a_reply_or_a_validation_error(text):
    try:
        assert 0 <= parse_reply(text, RelationReply).confidence <= 1
    except ValidationError as error:
        assert error.errors()


class Scripted:
    def __init__(self, *answers):
        self.answers, self.asked = iter(answers), []

    def ask(self, message, reasoning):
        self.asked.append(message)

    def write(self, most, seed):
        return next(self.answers)


def test_an_unusable_reply_is_asked_for_again_with_its_fault():
    model = Scripted("No idea.", '{"relation": "friendly"}', '{"relation": "none"}')
    assert free_reply(model, "Relate.", RelationReply, 0, retries=3).relation == "none"
    assert "relation" in model.asked[2].removeprefix("Relate.")


def test_retries_end():
    model = Scripted(*["No."] * 9)
    assert free_reply(model, "Relate.", RelationReply, 0, retries=3) is None
    assert len(model.asked) == 4
