"""CSV for a spreadsheet: a row for each sentence, and after it a row for each of its spans."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...schemas.desk_events import ActionEvent, ItemEvent
from ...schemas.notes import RELATIONS, Reference, final_references
from ...schemas.side_stream import Noted
from ...schemas.spans import ARGUMENTS
from .spreadsheet import ITEM_COLUMNS, Row, encoded, header, item_cells

_COLUMNS = [
    *("debate", "turn", "time", "speaker", "type", "text", "confidence", "worth", "reasons", "entity"),
    *("in", *RELATIONS, "repeats", "start", "end", "id", "corrected_by", *ITEM_COLUMNS),
]


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    yield header(_COLUMNS)
    for _, group in groupby(turns, lambda each: each.turn.debate):
        debate = list(group)
        references = final_references(each.notes for each in debate if each.notes)
        for each in debate:
            yield encoded(_COLUMNS, _rows(each, references))


def _rows(each: Noted, references: dict[str, Reference]) -> list[Row]:
    turn, notes = each.turn, each.notes
    rows: dict[str, Row] = {}
    items = [item for item in each.of_kind(ItemEvent) if item.turn is not None]
    correctors = ", ".join(dict.fromkeys(action.author for action in each.of_kind(ActionEvent) if action.corrects))
    for sentence in notes.sentences if notes else ():
        why = ", ".join(dict.fromkeys(reason.label for reason in sentence.reasons))
        place = {"start": sentence.start, "end": sentence.end}
        rows[sentence.id] = {"type": "sentence", "worth": sentence.worth, "reasons": why, **place}
        for item in (it for it in items if sentence.start < (it.end or 0) and (it.start or 0) < sentence.end):
            rows[sentence.id] |= item_cells(item)
    names = {span: name for name, span in turn.spans_by_id().items()}
    holders = dict(zip(turn.entities, turn.holders(), strict=True))
    for span, name in names.items():
        rows[name] = {"type": span.label, "confidence": span.confidence, "start": span.start, "end": span.end}
        if span.label not in ARGUMENTS:
            holder = holders[span]
            rows[name]["in"] = names[holder] if holder else None
            rows[name]["entity"] = references[name].name if name in references else None
    for link in notes.relations if notes else ():
        rows[link.source][link.label] = f"{rows[link.source].get(link.label, '')} {link.target}".strip()
    for repeat in notes.repeats if notes else ():
        rows[repeat.argument]["repeats"] = repeat.earlier.id
    for name, row in rows.items():
        start, end = int(row["start"] or 0), int(row["end"] or 0)
        row |= {"debate": turn.debate, "turn": turn.turn, "time": turn.spoken_at(start), "speaker": turn.speaker}
        row |= {"text": turn.text[start:end], "id": name, "corrected_by": correctors}
    return sorted(rows.values(), key=lambda row: row["start"] or 0)
