"""llama-cpp-python as it comes: greedy, one prompt at a time, as the paper decodes."""

from collections.abc import Sequence

from llama_cpp import Llama
from llama_cpp.llama_speculative import LlamaPromptLookupDecoding

from . import Setting, answer_limit


class Stock:
    def __init__(self, setting: Setting, lookup: bool = False) -> None:
        # Its README gives these lengths of draft for a GPU and for a CPU.
        drafts = LlamaPromptLookupDecoding(num_pred_tokens=10 if setting.gpu_layers else 2) if lookup else None
        self._llama = Llama(
            str(setting.gguf),
            n_ctx=2048,
            n_threads=setting.threads,
            n_threads_batch=setting.threads,
            n_gpu_layers=setting.gpu_layers,
            draft_model=drafts,
            logits_all=lookup,  # drafts need it, and without it a sequence of over 512 tokens fails
            verbose=False,
        )

    def close(self) -> None:
        self._llama.close()

    def run(self, inputs: Sequence[list[int]]) -> list[str]:
        return [self._complete(prompt) for prompt in inputs]

    def _complete(self, prompt: list[int]) -> str:
        completion = self._llama.create_completion(prompt, max_tokens=answer_limit(prompt), temperature=0)
        assert isinstance(completion, dict)
        return completion["choices"][0]["text"]
