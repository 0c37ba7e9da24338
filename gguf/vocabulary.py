"""A decoder's tokens as bytes, whatever its tokenizer."""

import re
from collections.abc import Iterable

# Stands for a character that the model cannot be given, or could not copy.
STAND_IN = "~"


class Vocabulary:
    def __init__(self, spellings: Iterable[bytes], special: Iterable[bytes] = ()) -> None:
        """`spellings` has each token's bytes, empty for a control token; `special` has those tokens' names."""
        self.spellings = list(spellings)
        # Two tokens can spell the same bytes, as SentencePiece's "a" and "<0x61>" do. The later is the ordinary one.
        self.tokens = {spelling: token for token, spelling in enumerate(self.spellings) if spelling}
        self.prefixes = {spelling[:end] for spelling in self.tokens for end in range(1, len(spelling) + 1)}
        names = [name.decode(errors="replace") for name in special if name and not name.startswith(b"<")]
        self._reserved = re.compile("|".join(["<", *(f"(?={re.escape(name)})." for name in names)]))

    def copyable(self, text: str) -> str:
        """`text` with the same offsets, but nothing that reads as a tag or a special token, or that no tokens spell."""
        unspellable = {
            ord(character): STAND_IN
            for character in set(text)
            if not all(bytes([byte]) in self.tokens for byte in character.encode())
            and character.encode() not in self.tokens
        }
        return self._reserved.sub(STAND_IN, text.translate(unspellable))

    def longest_first(self, text: bytes, count: int) -> list[int]:
        """Up to `count` tokens that begin `text`. Nearly always the tokenizer's own, which is enough for a draft."""
        tokens: list[int] = []
        at = 0
        while len(tokens) < count:
            best, end = at, at + 1
            while end <= len(text) and text[at:end] in self.prefixes:
                best = end if text[at:end] in self.tokens else best
                end += 1
            if best == at:
                break
            tokens.append(self.tokens[text[at:best]])
            at = best
        return tokens
