"""A user's message in the form that an instruction-tuned model expects."""

from jinja2 import TemplateError
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from ..schemas.errors import ModelError
from .llama import Model

_SLOT = "\ue000"


class ChatTemplate:
    """The GGUF's own template. `thinking` is passed on for those, such as Qwen3's, that ask."""

    def __init__(self, model: Model, *, thinking: bool) -> None:
        template = model.metadata("tokenizer.chat_template")
        if not template:
            raise ModelError(f"{model.path} has no chat template; the llm chooser needs an instruction-tuned model")
        last, first = (
            model.spell(token, special=True).decode(errors="replace") if token >= 0 else ""
            for token in (model.last_token, model.first_token)
        )
        try:
            formatter = Jinja2ChatFormatter(template, eos_token=last, bos_token=first)
            prompt = formatter(messages=[{"role": "user", "content": _SLOT}], enable_thinking=thinking).prompt
            before, self.opening = prompt.split(_SLOT)
        except (TemplateError, TypeError, ValueError) as error:
            raise ModelError(f"{model.path} has a chat template that cannot hold one message: {error}") from error
        # The tokenizer adds a start token to each part, and the template may have written its own.
        start = model.tokenize(b"", as_prompt=True)
        self._model = model
        self._lead = before.removeprefix(first) if start else before
        self._before = model.tokenize(self._lead.encode(), as_prompt=True)
        self._after = model.tokenize(self.opening.encode(), as_prompt=True)[len(start) :]

    def text(self, message: str) -> str:
        return f"{self._lead}{message}{self.opening}"

    def tokens(self, message: str) -> list[int]:
        """A control token that is spelt out in the message stays text."""
        return [*self._before, *self._model.tokenize(message.encode(errors="replace")), *self._after]
