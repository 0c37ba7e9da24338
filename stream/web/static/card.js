// One sentence, picked out: its quotation and link, why it may be worth checking, and its arguments.

import { byId, element } from "./element.js";
import { hashOf, placeOf, speakerOf, when, wordsOf } from "./places.js";
import { mark, rangeIn } from "./ranges.js";
import { addressToShare } from "./server.js";
import { byline, statement } from "./statements.js";

/** A page that is served over plain HTTP to another machine has only the old way to the clipboard. */
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  addEventListener("copy", (event) => (event.clipboardData.setData("text/plain", text), event.preventDefault()), { once: true });
  document.execCommand("copy");
}

export function why(sentence, turn) {
  return sentence.reasons.map((reason) => element("span", "reason", `${reason.label}: `, element("strong", "", wordsOf(turn, reason))));
}

export class Card {
  #debate;
  #notes;
  #transcript;
  #sentence = null;

  constructor(debate, notes, transcript) {
    [this.#debate, this.#notes, this.#transcript] = [debate, notes, transcript];
    const texts = { quotation: () => this.#quotation(), link: () => this.#link(), overlay: () => this.#link("overlay") };
    for (const [name, text] of Object.entries(texts)) {
      byId(`copy-${name}`).addEventListener("click", async () => {
        byId("copied").textContent = await copy(text()).then(() => "Copied", () => "The browser refused");
      });
    }
    byId("previous").addEventListener("click", () => this.step(-1));
    byId("next").addEventListener("click", () => this.step(1));
    byId("card").addEventListener("close", () => {
      if (byId("card").open) return;
      this.#sentence = null;
      mark("chosen", []);
      if (location.hash.startsWith("#at-")) history.replaceState(null, "", location.search || location.pathname);
    });
  }

  open(sentence) {
    this.#sentence = sentence;
    history.replaceState(null, "", hashOf(placeOf(sentence.id)));
    byId("copied").textContent = "";
    byId("card").show();
    const range = this.draw();
    if (range) this.#transcript.reveal(sentence.turn, range, byId("card").getBoundingClientRect().top);
  }

  /** To the next or the previous sentence of the turns that show. With none chosen, from the first turn in view. */
  step(by) {
    const numbers = this.#transcript.numbers().filter((number) => this.#notes.sentences.has(number));
    const here = this.#sentence;
    const beside = here && this.#notes.sentences.get(here.turn)[this.#notes.sentences.get(here.turn).indexOf(here) + by];
    const from = here?.turn ?? this.#transcript.firstInView() - by;
    const turn = by > 0 ? numbers.find((number) => number > from) : numbers.findLast((number) => number < from);
    const sentence = beside || this.#notes.sentences.get(turn)?.at(by > 0 ? 0 : -1);
    if (sentence) this.open(sentence);
  }

  /** Returns the sentence's range on the page, if its turn is drawn. */
  draw() {
    const sentence = this.#sentence;
    if (!sentence) return null;
    const turn = this.#debate.turn(sentence.turn);
    const held = this.#debate.arguments(turn.turn).filter(({ start, end }) => start < sentence.end && sentence.start < end);
    byId("quoted").replaceChildren(
      byline({ ...sentence, speaker: turn.speaker }, ...why(sentence, turn)),
      ...this.#context().map((line) => element("p", "context", line)),
      element("p", "sentence", element("q", "", wordsOf(turn, sentence))),
      ...held.map((argument) => statement(argument, this.#debate, this.#notes)),
    );
    const speech = this.#transcript.speechOf(turn.turn);
    const index = (end) => wordsOf(turn, { start: 0, end }).length;
    const range = speech && rangeIn(speech, index(sentence.start), index(sentence.end));
    mark("chosen", range ? [range] : []);
    return range;
  }

  /** A line for each turn that the sentence leans on. */
  #context() {
    const earlier = this.#sentence.context.map((id) => this.#notes.sentence(id)).filter(Boolean);
    return [...Map.groupBy(earlier, (sentence) => sentence.turn)].map(([number, sentences]) => {
      const turn = this.#debate.turn(number);
      return `Just before, ${speakerOf(turn)}: “${sentences.map((each) => wordsOf(turn, each)).join(" ")}”`;
    });
  }

  #link(page) {
    return addressToShare(this.#sentence.debate, page) + hashOf(placeOf(this.#sentence.id));
  }

  #quotation() {
    const [sentence, turn] = [this.#sentence, this.#debate.turn(this.#sentence.turn)];
    const source = `— ${speakerOf(turn)}, ${when(sentence)}, ${sentence.debate}`;
    const link = location.protocol === "file:" ? [] : [this.#link()];
    return [`“${wordsOf(turn, sentence)}”`, source, ...this.#context(), ...link].join("\n");
  }
}
