// Events in, turns to draw out. No DOM and no network.

import { placeOf, voiceAt } from "./places.js";

const isSpan = (event) => event.type === "argument" || event.type === "entity";

export class Debate {
  // Spans with less confidence are left out.
  least = 0;
  // The name that a desk has given to each speaker's label, in lower case.
  names = new Map();
  // Each maps a turn's number to its `turn` event and its span events by id.
  #finished = new Map();
  #arriving = new Map();
  #open = new Map();
  #analyses = new Map();
  #revisions = new Map();

  /** Returns whether the event's turn now looks different. */
  take(event) {
    if (event.type === "revision") return Boolean(this.#revisions.set(event.turn, event));
    if (event.type === "analysis") {
      if (event.kind !== "mentions" || this.#analyses.has(event.turn)) return false;
      this.#analyses.set(event.turn, event);
      return true;
    }
    if (this.#finished.has(event.turn)) return false;
    const drafts = event.final ? this.#arriving : this.#open;
    const draft = drafts.get(event.turn) ?? { turn: null, spans: new Map() };
    if (event.type === "turn") draft.turn = event;
    else if (isSpan(event)) draft.spans.set(event.id, event);
    else if (event.type !== "retract") return false;
    else if (event.target === draft.turn?.id) draft.turn = null;
    else draft.spans.delete(event.target);
    drafts.set(event.turn, draft);
    if (!event.final) return true;

    // The provisional turn stays up until the final one is whole, or its highlights would blink.
    if (!draft.turn || draft.spans.size < draft.turn.spans) return false;
    this.#finished.set(event.turn, draft);
    this.#arriving.delete(event.turn);
    this.#open.delete(event.turn);
    return true;
  }

  /** A new connection sends the open turns again, and retracts nothing. Returns the numbers of those dropped. */
  restart() {
    const dropped = [...this.#open.keys()];
    this.#open.clear();
    return dropped;
  }

  named(label) {
    return this.names.get(label.toLowerCase()) ?? label;
  }

  /** The turn as it stands, with its corrections, or null. */
  turn(number) {
    const draft = this.#finished.get(number) ?? this.#open.get(number);
    if (!draft?.turn) return null;
    const revision = draft.turn.final ? this.#revisions.get(number) : undefined;
    const analysis = revision?.mentions ?? this.#analyses.get(number);
    const voices = (revision?.voices ?? [{ start: 0, speaker: draft.turn.speaker }])
      .map(({ start, speaker }) => ({ start, label: speaker, speaker: this.named(speaker) }));
    return {
      ...draft.turn,
      revision,
      voices,
      speaker: voices[0].speaker,
      text: revision?.text ?? draft.turn.text,
      spans: this.#sure(revision?.spans ?? [...draft.spans.values()]),
      least: this.least,
      analysis: analysis && this.least ? this.#narrowed(analysis) : analysis,
    };
  }

  /** The final turns, in order. */
  finished() {
    return [...this.#finished.keys()].sort((a, b) => a - b).map((number) => this.turn(number));
  }

  /** Those of a final turn, each with its speaker. */
  arguments(number) {
    const turn = this.#finished.has(number) && this.turn(number);
    const own = turn ? turn.spans.filter((span) => span.type === "argument") : [];
    return own.map((span) => ({ ...span, speaker: voiceAt(turn, span.start).speaker }));
  }

  argument(id) {
    return this.arguments(placeOf(id).turn).find((argument) => argument.id === id);
  }

  /** A span that was stored without a confidence always shows. */
  #sure(spans) {
    return spans.filter((span) => (span.confidence ?? 1) >= this.least);
  }

  #narrowed({ claims, premises, other_mentions: others }) {
    const kept = (all) => this.#sure(all).map((each) => ({ ...each, mentions: this.#sure(each.mentions) }));
    const freed = [...claims, ...premises].filter((each) => !this.#sure([each]).length).flatMap((each) => each.mentions);
    return { claims: kept(claims), premises: kept(premises), other_mentions: this.#sure([...others, ...freed]) };
  }
}
