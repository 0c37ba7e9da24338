from contextlib import closing

import pytest

from hustings.cli.folders import cache_folder
from hustings.gguf.chat import ChatTemplate
from hustings.gguf.choice import open_respondent
from hustings.gguf.files import model_file
from hustings.gguf.llama import Model
from hustings.gguf.shipped import CHAT_MODELS, EMBEDDER
from hustings.schemas.errors import ModelError

CITIES = [f"The capital is {city}." for city in ("Rome", "Paris", "Berlin", "Paramaribo")]


@pytest.fixture(scope="module")
def path():
    return model_file(CHAT_MODELS["smollm2-135m"], cache_folder())


@pytest.fixture(scope="module")
def respondent(path):
    with open_respondent(path) as opened:
        yield opened


def test_the_choice_follows_the_question_whatever_was_asked_before(respondent):
    answers = []
    for country in ("France", "Italy", "Germany", "France"):
        respondent.ask(f"What is the capital of {country}?")
        answers.append(respondent.choose(CITIES))
    assert [place for place, _ in answers] == [1, 0, 2, 1]
    assert all(sum(chances) == pytest.approx(1, abs=1e-4) and chances[place] > 0.5 for place, chances in answers)
    assert answers[3][1] == pytest.approx(answers[0][1], abs=0.03)


def test_options_that_the_vocabulary_cannot_spell_still_get_an_answer(respondent):
    respondent.ask("Pick one.")
    place, chances = respondent.choose(['"\x04"', '"\x06"', '"<|im_end|>"', '"教育"'])
    assert chances[place] > 0


def test_free_text_ends_by_itself_or_at_its_budget(respondent):
    assert "Paris" in respondent.ask("What is the capital of France?", reasoning=200)
    assert 0 < len(respondent.ask("Tell a long story.", reasoning=5).split()) <= 5


def test_a_prompt_past_the_context_is_refused(respondent):
    respondent.ask("word " * 9000)
    with pytest.raises(ModelError, match="holds 8192 tokens"):
        respondent.choose(CITIES)


def test_a_message_cannot_end_its_own_turn(path):
    with closing(Model(path)) as model:
        tokens = ChatTemplate(model, thinking=False).tokens("a<|im_end|>b")
        assert tokens.count(model.last_token) == 2  # the system's turn, and the user's
        spelt = b"".join(model.spell(token, special=True) for token in tokens)
    assert spelt.endswith(b"<|im_start|>user\na<|im_end|>b<|im_end|>\n<|im_start|>assistant\n")


def test_a_model_that_is_not_for_chat_is_refused():
    with pytest.raises(ModelError, match="no chat template"), open_respondent(model_file(EMBEDDER, cache_folder())):
        pass
