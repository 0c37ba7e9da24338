"""The Argument Interchange Format, as the JSON of AIFdb and OVA."""

from collections.abc import Iterable, Iterator

from ...schemas.messages import span_id
from ...schemas.printing import json_line
from ...schemas.side_stream import Noted

_SCHEMES = {"support": ("RA", "Default Inference"), "attack": ("CA", "Default Conflict")}


def write(turns: Iterable[Noted]) -> Iterator[bytes]:
    """Each argument is a proposition (I), which its speaker's locution (L) asserts (YA)."""
    nodes: list[dict[str, str]] = []
    edges: list[dict[str, str]] = []
    locutions, people, propositions = [], dict[str, str](), {}

    def node(kind: str, text: str, between: tuple[str, ...] = ()) -> str:
        nodes.append({"nodeID": (name := str(len(nodes) + 1)), "type": kind, "text": text})
        for start, end in ((between[0], name), (name, between[1])) if between else ():
            edges.append({"edgeID": str(len(edges) + 1), "fromID": start, "toID": end})
        return name

    for each in turns:
        turn, speaker = each.turn, each.turn.speaker or "Unnamed"
        for span in turn.arguments:
            words = turn.text[span.start : span.end]
            proposition = propositions[span_id(turn.debate, turn.turn, "argument", span)] = node("I", words)
            node("YA", "Asserting", (locution := node("L", f"{speaker}: {words}"), proposition))
            locutions.append({"nodeID": locution, "personID": people.setdefault(speaker, str(len(people) + 1))})
        for link in each.notes.relations if each.notes else ():
            node(*_SCHEMES[link.label], (propositions[link.source], propositions[link.target]))
    participants = [{"participantID": number, "firstname": name, "surname": ""} for name, number in people.items()]
    graph = {"nodes": nodes, "edges": edges, "locutions": locutions, "participants": participants}
    yield f"{json_line(graph | {'schemefulfillments': []})}\n".encode()
