// Sentences, links, referents and repeats, from their events. No DOM and no network.

import { kept } from "./element.js";
import { placeOf } from "./places.js";

export class Notes {
  /** By turn, in order. */
  sentences = new Map();
  /** By the id of the argument that says it again. */
  repeats = new Map();
  #revised = new Set();
  #sketched = new Set();
  #from = new Map();
  #to = new Map();
  // An entity's referent, a referent's latest event, and what an absorbed referent became.
  #referents = new Map();
  #latest = new Map();
  #became = new Map();
  #byName = new Map();

  /** Returns whether the event is a note. */
  take(event) {
    if ((event.type === "revision" || event.kind === "sentence") && this.#sketched.delete(event.turn)) this.sentences.delete(event.turn);
    if (event.type === "revision") (this.#revised.add(event.turn), this.sentences.set(event.turn, event.sentences));
    if (event.type !== "analysis" || !["sentence", "relation", "reference", "repeat"].includes(event.kind)) return false;
    if (event.kind === "sentence") this.#revised.has(event.turn) || kept(this.sentences, event.turn, () => []).push(event);
    // A repeat of a debate that has been deleted has no words.
    else if (event.kind === "repeat") event.earlier.text && this.repeats.set(event.argument, event);
    else if (event.kind === "reference") this.#refer(event);
    else {
      kept(this.#from, event.source, () => []).push(event);
      kept(this.#to, event.target, () => []).push(event);
    }
    return true;
  }

  /** The browser's own sentences stand in while a turn is being spoken, or its notes have yet to come. */
  sketch({ debate, turn, text, start: time }) {
    if (this.sentences.has(turn) && !this.#sketched.has(turn)) return;
    let end = 0;
    const sentences = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(text)].map(({ segment }) => {
      const start = end;
      end += [...segment].length;
      const place = { id: `${debate}/${turn}/sentence/${start}`, debate, turn, start, end: start + [...segment.trimEnd()].length };
      return { ...place, time, worth: 0, reasons: [], context: [] };
    });
    if (!sentences.length) return;
    this.#sketched.add(turn);
    this.sentences.set(turn, sentences);
  }

  #refer(event) {
    if (event.entity) this.#referents.set(event.entity, event.referent);
    this.#latest.set(event.referent, event);
    this.#byName.set(event.name.toLowerCase(), event.referent);
    for (const absorbed of event.absorbs) this.#became.set(absorbed, event.referent);
  }

  /** What is known of whoever or whatever an entity names: `referent`, `name`, `label` and `speaker`. */
  referentOf(entity) {
    // One that a correction has made goes by its words alone.
    const words = entity.type === "entity" && entity.id.endsWith("/desk") && entity.text.toLowerCase();
    if (words && !this.#byName.has(words)) this.#refer({ referent: `desk/${words}`, name: entity.text, label: entity.label, absorbs: [] });
    const first = words ? this.#byName.get(words) : this.#referents.get(entity.id);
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
    return this.sentences.get(placeOf(id).turn)?.find((sentence) => sentence.id === id);
  }

  /** What has become of a sentence since its turn was corrected. */
  again(sentence) {
    return this.sentence(sentence.id) ?? this.sentenceAt(sentence.turn, sentence.start) ?? this.sentences.get(sentence.turn).at(-1);
  }
}
