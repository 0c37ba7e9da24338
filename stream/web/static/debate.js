// Events in, turns to draw out. No DOM and no network.

import { placeOf } from "./places.js";

const isSpan = (event) => event.type === "argument" || event.type === "entity";

export class Debate {
  // Spans with less confidence are left out.
  least = 0;
  // Each maps a turn's number to its `turn` event and its span events by id.
  #finished = new Map();
  #arriving = new Map();
  #open = new Map();
  #analyses = new Map();

  /** Returns whether the event's turn now looks different. */
  take(event) {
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

  /** A new connection sends everything again, and retracts nothing. Returns the numbers of the turns dropped. */
  restart() {
    const dropped = [...this.#open.keys()];
    this.#open.clear();
    this.#arriving.clear();
    return dropped;
  }

  /** The turn as it stands, or null. */
  turn(number) {
    const draft = this.#finished.get(number) ?? this.#open.get(number);
    if (!draft?.turn) return null;
    const analysis = this.#analyses.get(number);
    const spans = this.#sure([...draft.spans.values()]);
    return { ...draft.turn, spans, least: this.least, analysis: analysis && this.least ? this.#narrowed(analysis) : analysis };
  }

  /** The final turns, in order. */
  finished() {
    return [...this.#finished.keys()].sort((a, b) => a - b).map((number) => this.turn(number));
  }

  /** Those of a final turn, each with its speaker. */
  arguments(number) {
    const draft = this.#finished.get(number);
    const own = draft ? this.#sure([...draft.spans.values()]).filter((span) => span.type === "argument") : [];
    return own.map((span) => ({ ...span, speaker: draft.turn.speaker }));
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
