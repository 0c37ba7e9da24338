"""A loaded model."""

import ctypes
from pathlib import Path

import llama_cpp

from ..hardware import default_threads
from .library import failure, gpus


class Model:
    """A GGUF file's weights, vocabulary and metadata. Where there is a GPU, every layer goes to it by default."""

    def __init__(self, path: Path, threads: int | None = None, gpu_layers: int | None = None) -> None:
        path.open("rb").close()  # a missing or unreadable file is better told by the system
        params = llama_cpp.llama_model_default_params()
        params.n_gpu_layers = -1 if gpu_layers is None else gpu_layers
        no_devices = (ctypes.c_void_p * 1)()
        if gpu_layers == 0:  # or long prompts would still be sent to the GPU
            params.devices = ctypes.cast(no_devices, ctypes.c_void_p)
        handle = llama_cpp.llama_model_load_from_file(bytes(path), params)
        if not handle:
            raise failure(f"{path} is not a GGUF model that llama.cpp can load")
        vocabulary = llama_cpp.llama_model_get_vocab(handle)
        assert vocabulary
        self.path, self.threads = path, threads or default_threads()
        self.handle, self._vocabulary = handle, vocabulary
        self.layers = llama_cpp.llama_model_n_layer(handle) + 1  # the output layer is placed like any other
        self.gpu_layers = min(self.layers if gpu_layers is None else gpu_layers, self.layers) if gpus() else 0
        self.vocabulary_size = llama_cpp.llama_vocab_n_tokens(vocabulary)
        self.width = llama_cpp.llama_model_n_embd(handle)
        self.architecture = self.metadata("general.architecture")
        stated = self.metadata(f"{self.architecture}.attention.key_length")
        self.key_width = int(stated) if stated else self.width // max(llama_cpp.llama_model_n_head(handle), 1)
        self.longest_sequence = llama_cpp.llama_model_n_ctx_train(handle)
        self.first_token = llama_cpp.llama_vocab_bos(vocabulary)
        self.last_token = llama_cpp.llama_vocab_eos(vocabulary)
        # A recurrent state cannot forget its last few tokens.
        self.can_rewind = not (llama_cpp.llama_model_is_recurrent(handle) or llama_cpp.llama_model_is_hybrid(handle))

    def close(self) -> None:
        llama_cpp.llama_model_free(self.handle)

    @property
    def device(self) -> str:
        if not self.gpu_layers:
            return "CPU"
        share = "" if self.gpu_layers == self.layers else f", {self.gpu_layers} of {self.layers} layers"
        return f"GPU ({', '.join(gpus())}{share})"

    def metadata(self, key: str) -> str | None:
        size = llama_cpp.llama_model_meta_val_str(self.handle, key.encode(), ctypes.create_string_buffer(1), 1)
        if size < 0:
            return None
        buffer = ctypes.create_string_buffer(size + 1)
        llama_cpp.llama_model_meta_val_str(self.handle, key.encode(), buffer, size + 1)
        return buffer.value.decode()

    def tokenize(self, text: bytes, *, as_prompt: bool = False) -> list[int]:
        """A prompt gets the model's start token, if it uses one, and may spell out special tokens."""
        room = 3 * len(text) + 8  # SentencePiece writes a space as three bytes
        tokens = (llama_cpp.llama_token * room)()
        count = llama_cpp.llama_tokenize(self._vocabulary, text, len(text), tokens, room, as_prompt, as_prompt)
        return list(tokens[:count])

    def spell(self, token: int, *, special: bool = False) -> bytes:
        """A token's bytes. A control token has none unless `special` is set."""
        buffer = ctypes.create_string_buffer(1024)
        size = llama_cpp.llama_token_to_piece(self._vocabulary, token, buffer, len(buffer), 0, special)
        return buffer.raw[: max(size, 0)]

    def ends_answer(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self._vocabulary, token))
