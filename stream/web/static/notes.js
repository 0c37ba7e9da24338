// Sentences, links, referents and repeats, from their events. No DOM and no network.

import { kept } from "./element.js";
import { placeOf } from "./places.js";

export class Notes {
  /** By turn, in order. */
  sentences = new Map();
  /** By the id of the argument that says it again. */
  repeats = new Map();
  #seen = new Set();
  #from = new Map();
  #to = new Map();
  // An entity's referent, a referent's latest event, and what an absorbed referent became.
  #referents = new Map();
  #latest = new Map();
  #became = new Map();

  /** Returns whether the event is a new note. A new connection sends everything again. */
  take(event) {
    if (!["sentence", "relation", "reference", "repeat"].includes(event.kind) || this.#seen.has(event.id)) return false;
    this.#seen.add(event.id);
    if (event.kind === "sentence") kept(this.sentences, event.turn, () => []).push(event);
    else if (event.kind === "repeat") this.repeats.set(event.argument, event);
    else if (event.kind === "reference") this.#refer(event);
    else {
      kept(this.#from, event.source, () => []).push(event);
      kept(this.#to, event.target, () => []).push(event);
    }
    return true;
  }

  #refer(event) {
    if (event.entity) this.#referents.set(event.entity, event.referent);
    this.#latest.set(event.referent, event);
    for (const absorbed of event.absorbs) this.#became.set(absorbed, event.referent);
  }

  /** What is known of whoever or whatever an entity names: `referent`, `name`, `label` and `speaker`. */
  referentOf(entity) {
    const first = this.#referents.get(entity.id);
    return this.#latest.get(this.#became.get(first) ?? first);
  }

  linksFrom(id) {
    return this.#from.get(id) ?? [];
  }

  linksTo(id) {
    return this.#to.get(id) ?? [];
  }

  /** An offset between two sentences goes with the second. */
  sentenceAt(turn, offset) {
    return this.sentences.get(turn)?.find((sentence) => offset < sentence.end);
  }

  sentence(id) {
    const { turn, offset } = placeOf(id);
    return this.sentenceAt(turn, offset);
  }
}
