// The side stream's events in, a resolution and what was said to it out. No DOM and no network.

import { kept } from "./element.js";

const inOrder = (a, b) => a.turn - b.turn || a.start - b.start;

export class Resolution {
  /** The `resolution` event, once there is one. */
  heading = null;
  /** `paragraph` events by number, in the document's order. */
  paragraphs = new Map();
  #spokenTo = new Map();
  #turns = new Map();
  #statements = 0;
  #compared = 0;

  /** Returns whether the event is an analysis. */
  take(event) {
    if (event.type !== "analysis") return false;
    if (event.kind === "resolution") this.heading = event;
    else if (event.kind === "paragraph") this.paragraphs.set(event.number, event);
    else if (event.kind === "mentions") this.#statements += event.claims.length + event.premises.length;
    else if (event.kind === "policy") this.ofTurn(event.turn).tags.push(...event.tags);
    else if (event.kind === "links") this.#link(event);
    return true;
  }

  #link(statement) {
    this.#compared += 1;
    for (const link of statement.links) {
      this.ofTurn(statement.turn).links.push(link);
      kept(this.#spokenTo, link.paragraph, () => []).push({ ...statement, ...link });
    }
  }

  /** The policy tags and the links of all a turn's statements. */
  ofTurn(number) {
    return kept(this.#turns, number, () => ({ tags: [], links: [] }));
  }

  /** The statements linked to a paragraph, in the order spoken, each with its `relation` and `confidence`. */
  spokenTo(number) {
    return this.#spokenTo.get(number)?.sort(inOrder) ?? [];
  }

  /** How many statements have yet to be compared with the paragraphs. */
  get waiting() {
    return this.#statements - this.#compared;
  }

  get analysed() {
    return this.paragraphs.size >= this.heading.paragraphs;
  }

  /** Titles and formulas have no type, and nobody is expected to speak to them. */
  tally() {
    const open = [...this.paragraphs.values()].filter(({ finding, number }) => finding.type || this.#spokenTo.has(number));
    const addressed = open.filter(({ number }) => this.#spokenTo.has(number)).length;
    return { all: open.length, addressed, unaddressed: open.length - addressed };
  }
}
