// Events in, turns to draw out. No DOM and no network.

const isSpan = (event) => event.type === "argument" || event.type === "entity";

export class Debate {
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
    return { ...draft.turn, spans: [...draft.spans.values()], analysis: this.#analyses.get(number) };
  }
}
