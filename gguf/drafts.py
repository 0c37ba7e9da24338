"""Guesses how an answer goes on, and how likely each step is, so that a draft can end where it would probably fail.

The chances are the shipped model's habits on the dev split, rounded. They change the speed, never the tags.
"""

import re
from collections.abc import Iterator

from .constraint import Constraint, State

_STOPS = (b".", b"?", b"!", b";", b":")
_CONNECTIVES = (b"and", b"but", b"so", b"because", b"now", b"well", b"yes", b"no", b"or")
_WORD = rb"(?:[\w\x80-\xff]+|\S|$)"
_AHEAD = re.compile(rb"\s*(%s)\s*(%s)" % (_WORD, _WORD))
_BEHIND = re.compile(rb"(\w*)([^\w\s]?)\W*$")
_YEAR = re.compile(rb"(19|20)\d\ds?")
_PERSON = b"<person>"

Step = tuple[bytes, float]


def guesses(constraint: Constraint, state: State, written: bytes) -> Iterator[Step]:
    """Legal steps from `state` to the end of the answer, each with its chance given those before it."""
    while constraint.ending(state) is None:
        step, chance = _step(constraint, state, written)
        yield step, chance
        after = constraint.advance(state, step)
        assert after
        state, written = after, written + step


def _step(constraint: Constraint, state: State, written: bytes) -> Step:
    source, at, tags = constraint.source, state.at, constraint.tags(state)
    closers = [tag for tag in tags if tag.startswith(b"</")]
    openers = [tag for tag in tags if not tag.startswith(b"</")]
    ahead, behind = _AHEAD.match(source, at), _BEHIND.search(source, max(at - 20, 0), at)
    assert ahead and behind
    word, following = ahead.groups()
    before, mark = behind.groups()
    chance = 1.0
    if closers:
        likely = (_closes_entity if state.entity else _closes_argument)(word, following, before)
        if likely > 0.5 or (state.tag and not openers):
            return closers[0][len(state.tag) :], 1 if state.tag else likely
        chance *= 1 - likely
    if openers:
        last = max(constraint.arguments, key=written.rfind)
        argues = _opens_argument(word, before, mark, last in written) if last in openers else 0
        names = _opens_entity(word, mark)
        likely = argues + (1 - argues) * names
        if likely > 0.5 or state.tag:
            if not state.tag:
                return b"<", chance * likely
            tag, sure = (last, 0.6) if argues > names / 2 else _entity(word, written)
            return (tag if tag in openers else openers[0])[len(state.tag) :], sure if len(openers) > 3 else 1
        chance *= 1 - likely
    return source[at : constraint.next_edge(at)], chance


def _closes_entity(word: bytes, following: bytes, before: bytes) -> float:
    if word[:1].isupper() or (word == b"." and len(before) < 4 and before[:1].isupper()):
        return 0.03
    return 0.3 if word == b"of" and (following[:1].isupper() or following == b"the") else 0.92


def _closes_argument(word: bytes, following: bytes, before: bytes) -> float:
    if word in _STOPS[:4]:
        return 0.05 if before in (b"Mr", b"Mrs", b"Ms") or following.isdigit() or len(before) == 1 else 0.98
    if word == b",":
        return 0.6 if following in _CONNECTIVES else 0.08
    return 0.08 if word in _CONNECTIVES else 0.003


def _opens_argument(word: bytes, before: bytes, mark: bytes, has_argued: bool) -> float:
    """A moderator's turn has no arguments, and a candidate's has one in most sentences."""
    if word.lower() in _CONNECTIVES or not word.isalnum():
        return 0
    if mark in _STOPS or before.lower() in _CONNECTIVES:
        return 0.87 if has_argued else 0.17
    return (0.45 if has_argued else 0.15) if mark == b"," else 0.05 * has_argued


def _opens_entity(word: bytes, mark: bytes) -> float:
    if _YEAR.fullmatch(word):
        return 0.95
    if word[:1].isupper() and word != b"I":
        return 0.07 if mark in (*_STOPS, b'"') else 0.84
    return 0.005


def _entity(word: bytes, written: bytes) -> Step:
    """A name has the label that it had earlier in the answer."""
    if earlier := re.search(rb"(<\w+>)%s\b" % re.escape(word), written):
        return earlier[1], 0.9
    return (b"<date>", 0.95) if word[:1].isdigit() else (_PERSON, 0.3)
