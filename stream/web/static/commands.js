// What can be done to the chosen sentence, or to the words selected in it: each has a key and a button.

import { mayWrite } from "./acting.js";
import { button, byId } from "./element.js";
import { QUEUE } from "./items.js";
import { selectedWords } from "./ranges.js";

export class Commands {
  #card;
  #corrections;
  #byKey;

  constructor(card, corrections, debate) {
    [this.#card, this.#corrections] = [card, corrections];
    const queued = (kind) => (at) => {
      const { text, speaker } = debate.turn(at.turn);
      QUEUE[kind]({ place: { ...at, seen: text }, speaker });
    };
    const groups = {
      queueing: [
        ["f", "Flag", queued("flag")],
        ["a", "Assign", queued("assign")],
        ["m", "Note", queued("note")],
        ["d", "Done", queued("done")],
        ["o", "Overlay", queued("air")],
      ],
      correcting: [
        ["e", "Fix words", (at) => corrections.words(at)],
        ["n", "Name speaker", (at) => corrections.name(at)],
        ["r", "Reassign", (at) => corrections.reassign(at)],
        ["s", "Split", (at) => corrections.reassign(at, "split")],
        ["c", "Claim", (at) => corrections.tagAs(at, "claim")],
        ["g", "Premise", (at) => corrections.tagAs(at, "premise")],
        ["t", "Add span", (at) => corrections.span(at)],
        ["x", "Untag", (at) => corrections.untag(at)],
      ],
    };
    for (const [id, commands] of Object.entries(groups)) {
      byId(id).append(...commands.map(([key, name]) => Object.assign(button(name, () => this.run(key)), { ariaKeyShortcuts: key })));
    }
    this.#byKey = new Map(Object.values(groups).flat().map(([key, , run]) => [key, run]));
  }

  /** Returns whether the key did anything. A digit opens that span of the sentence. */
  run(key) {
    const [at, span] = [selectedWords() ?? this.#card.sentence, /^[1-9]$/.test(key) && this.#card.spans()[key - 1]];
    if (!mayWrite() || !(span || (at && this.#byKey.has(key)))) return false;
    if (span) this.#corrections.span(span);
    else this.#byKey.get(key)({ turn: at.turn, start: at.start, end: at.end });
    return true;
  }
}
