"""CoNLL: a token a line with its two BIO labels, and comments before each turn."""

from collections.abc import Iterable, Iterator

from ...schemas.printing import printable
from ...schemas.side_stream import Noted
from ...schemas.spans import WORD, bio


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    for turn, _ in turns:
        facts = {"debate": turn.debate, "turn": str(turn.turn), "speaker": turn.speaker, "text": turn.text}
        lines = [f"# {name} = {' '.join(printable(fact).split())}" for name, fact in facts.items() if fact.strip()]
        rows = zip(WORD.findall(turn.text), bio(turn.text, turn.arguments), bio(turn.text, turn.entities), strict=True)
        # Many readers would take a line that starts with # for a comment.
        lines += (f"{printable(word).replace('#', '＃')}\t{argument}\t{entity}" for word, argument, entity in rows)
        yield ("\n".join(lines) + "\n\n").encode()
