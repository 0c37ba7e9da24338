"""Says, as a debate goes on, who or what each of its entities stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...schemas.messages import TaggedTurn, span_id
from ...schemas.notes import Reference
from .people import Name, parsed, same_given
from .things import initials, is_abbreviation, thing_key, usual_name

_INTRODUCTION = re.compile(r"(?:\bi['’]m|\bi am|\bname is|\bthis is|\bi,)\s+$", re.IGNORECASE)
# Labels for whoever is speaking, and not names.
_UNNAMED = re.compile(r"\d|^$|moderator|question|audience|unknown|unidentified|speaker|\bchair\b|\bhost\b", re.I)


@dataclass(eq=False)
class _Referent:
    id: str
    name: str
    label: str
    parts: Name
    speaker: str | None = None
    mentions: int = 0
    # Whether a speaker has talked of this person as of a namesake.
    namesake: bool = False

    def reference(self, entity: str | None, absorbs: tuple[str, ...] = ()) -> Reference:
        known = {"name": self.name, "label": self.label, "speaker": self.speaker}
        return Reference.model_validate({"entity": entity, "referent": self.id, "absorbs": absorbs} | known)


class Referents:
    """A referent's id is that of the entity, or the turn, that first named it."""

    def __init__(self) -> None:
        self._things: dict[str, _Referent] = {}
        self._abbreviations: dict[str, _Referent] = {}
        # By surname, by the first letter of a given name, and by a word that was said alone.
        self._surnames: dict[str, list[_Referent]] = defaultdict(list)
        self._initials: dict[str, list[_Referent]] = defaultdict(list)
        self._alone: dict[str, _Referent] = {}
        self._speakers: dict[str, _Referent] = {}

    def of(self, turn: TaggedTurn) -> Iterator[Reference]:
        # In a first turn, people do give their own names.
        speaking = self._speakers.get(turn.speaker)
        if speaking is None and not _UNNAMED.search(turn.speaker):
            yield from self._speaker(turn)
        for entity in turn.entities:
            name, own = (
                " ".join(turn.text[entity.start : entity.end].split()),
                span_id(turn.debate, turn.turn, "entity", entity),
            )
            new, absorbs = _Referent(own, name, entity.label, Name()), tuple[str, ...]()
            if entity.label == "person":
                introduced = _INTRODUCTION.search(turn.text[max(entity.start - 12, 0) : entity.start])
                found, absorbs = self._person(new, None if introduced else speaking)
            else:
                found = self._thing(new)
            found.mentions += 1
            yield found.reference(own, absorbs)

    def _thing(self, new: _Referent) -> _Referent:
        new.name = usual_name(new.name, new.label)
        key, short = thing_key(new.name, new.label), initials(new.name, new.label)
        abbreviated = is_abbreviation(new.name)
        others = [self._abbreviations.get(key)] if abbreviated else [self._things.get(each) for each in sorted(short)]
        fitting = (other for other in others if other and is_abbreviation(other.name) != abbreviated)
        found = self._things[key] = self._things.get(key) or next(fitting, new)
        for each in short:
            self._abbreviations.setdefault(each, found)
        if is_abbreviation(found.name) and not abbreviated:
            found.name = new.name
        return found

    def _speaker(self, turn: TaggedTurn) -> Iterator[Reference]:
        """A label of one word is a surname, unless a given name like it has been heard."""
        parts = parsed(turn.speaker)
        if parts.alone and not any(same_given(parts.alone, it.parts.given) for it in self._initials[parts.alone[0]]):
            parts = Name(surname=parts.alone)
        if parts.surname or parts.alone:
            new = _Referent(f"{turn.debate}/{turn.turn}/speaker", turn.speaker, "person", parts, turn.speaker)
            found, absorbs = self._person(new, None, parts)
            self._speakers[turn.speaker], found.speaker = found, found.speaker or turn.speaker
            yield found.reference(None, absorbs)

    def _person(
        self, new: _Referent, speaking: _Referent | None, parts: Name | None = None
    ) -> tuple[_Referent, tuple[str, ...]]:
        """With the ids of any that it absorbs. People seldom name themselves, so `speaking` must fit in full."""
        new.parts = parts = parts or parsed(new.name)
        if not parts.surname:
            return self._without_surname(new, speaking), ()
        family = self._surnames[parts.surname]
        fitting = [known for known in family if not known.parts.clashes(parts) and not (new.speaker and known.namesake)]
        if speaking in fitting and speaking and parts.given and not speaking.parts.given:
            fitting.remove(speaking)
            new.namesake = True

        def fit(known: _Referent) -> tuple[int, bool, int]:
            agreed = sum(bool(getattr(parts, part) and getattr(known.parts, part)) for part in ("given", "office"))
            return agreed, bool(known.speaker), known.mentions

        if (found := max(fitting, key=fit, default=new)) is new:
            family.append(new)
        if parts.given and (found is new or not found.parts.given):
            self._initials[parts.given[0]].append(found)
            found.name = new.name
        elif found.name == found.speaker:
            found.name = new.name
        found.parts = found.parts.with_parts_of(parts)
        absorbed = (
            self._alone.pop(word) for word in dict.fromkeys([parts.surname, parts.given]) if word in self._alone
        )
        return found, tuple(each.id for each in absorbed)

    def _without_surname(self, new: _Referent, speaking: _Referent | None) -> _Referent:
        """`Jim`, `Reagan` or `Mr. President`. Of several who fit, it is one of those present."""
        if word := new.parts.alone:
            given = (known for known in self._initials[word[0]] if known.parts.given == word)
            present = (known for known in self._speakers.values() if same_given(word, known.parts.given or "?"))
            fitting = [*self._surnames.get(word, ()), *given, *present]
        else:
            word, office = new.name.casefold(), new.parts.office
            fitting = [known for known in self._speakers.values() if office and known.parts.office == office]
        if fitting:
            return max(fitting, key=lambda known: (known is not speaking, bool(known.speaker), known.mentions))
        return self._alone.setdefault(word, new)
