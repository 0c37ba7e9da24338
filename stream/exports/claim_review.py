"""The finished checks that have a rating, as schema.org's ClaimReview in JSON-LD."""

from collections.abc import Iterable, Iterator

from ...schemas.desk_events import DeskEvent, ItemEvent, Verdict
from ...schemas.printing import json_line
from ...schemas.side_stream import Noted
from .spreadsheet import moment


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    reviews, desk = [], None
    for each in turns:
        desk = next(iter(each.of_kind(DeskEvent)), desk)
        reviews += [_review(it, it.verdict, desk) for it in each.of_kind(ItemEvent) if it.verdict and it.verdict.rating]
    # It is pasted into a page's script element, which `</script>` in a quotation would end.
    yield json_line(reviews).replace("<", "\\u003c").encode() + b"\n"


def _review(item: ItemEvent, verdict: Verdict, desk: DeskEvent | None) -> dict[str, object]:
    publisher = desk and desk.publisher
    recording = desk.recording.link if desk and desk.recording else ""
    appearance = _thing("CreativeWork", name=(desk and desk.title) or item.debate, url=recording)
    speaker = _thing("Person", name=item.speaker) if item.speaker else None
    return {"@context": "https://schema.org"} | _thing(
        "ClaimReview",
        url=verdict.link,
        claimReviewed=item.text,
        datePublished=moment(verdict.at).partition("T")[0],
        author=_thing("Organization", name=publisher) if publisher else _thing("Person", name=verdict.author),
        reviewRating=_thing("Rating", alternateName=verdict.rating),
        itemReviewed=_thing("Claim", author=speaker, appearance=appearance),
    )


def _thing(kind: str, **properties: object) -> dict[str, object]:
    return {"@type": kind} | {name: value for name, value in properties.items() if value}
