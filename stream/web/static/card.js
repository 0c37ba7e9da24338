// One sentence, picked out: its quotation and link, why it may be worth checking, its place in the queue, and its spans.

import { button, byId, element } from "./element.js";
import { findings, status } from "./items.js";
import { clock, hashOf, placeOf, speakerOf, touching, voiceAt, when, wordsOf } from "./places.js";
import { mark, rangeOf } from "./ranges.js";
import { addressToShare } from "./server.js";
import { byline, moment, statement } from "./statements.js";

const MOST_SKETCHED = 5;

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
  #work;
  #change;
  #sentence = null;

  /** `change` is given a span that a person wants to correct. */
  constructor(debate, notes, transcript, work, change) {
    [this.#debate, this.#notes, this.#transcript, this.#work, this.#change] = [debate, notes, transcript, work, change];
    const texts = { quotation: () => this.#quotation(), link: () => this.#link() };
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

  /** As it now reads. */
  get sentence() {
    return this.#sentence && byId("card").open && this.#debate.turn(this.#sentence.turn) ? this.#notes.again(this.#sentence) : null;
  }

  spans() {
    const sentence = this.sentence;
    const all = sentence ? this.#debate.turn(sentence.turn).spans : [];
    return touching(all, sentence).sort((a, b) => a.start - b.start);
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
    for (const number of this.#transcript.numbers().slice(-MOST_SKETCHED)) this.#notes.sketch(this.#debate.turn(number));
    const numbers = this.#transcript.numbers().filter((number) => this.#notes.sentences.has(number));
    const here = this.sentence;
    const beside = here && this.#notes.sentences.get(here.turn)[this.#notes.sentences.get(here.turn).indexOf(here) + by];
    const from = here?.turn ?? this.#transcript.firstInView() - by;
    const turn = by > 0 ? numbers.find((number) => number > from) : numbers.findLast((number) => number < from);
    const sentence = beside || this.#notes.sentences.get(turn)?.at(by > 0 ? 0 : -1);
    if (sentence) this.open(sentence);
  }

  /** Returns the sentence's range on the page, if its turn is drawn. */
  draw() {
    if (this.sentence) this.#notes.sketch(this.#debate.turn(this.sentence.turn));
    const sentence = this.sentence;
    if (!sentence) return null;
    const turn = this.#debate.turn(sentence.turn);
    const held = touching(this.#debate.arguments(turn.turn), sentence);
    const [item, { speaker }] = [this.#work.itemAt(sentence, wordsOf(turn, sentence)), voiceAt(turn, sentence.start)];
    const chip = (span, at) => {
      const change = Object.assign(button(`${span.label}: ${span.text}`, () => this.#change(span), `change ${span.id}`), { className: "change" });
      return element("span", "", ...(at < 9 ? [element("kbd", "", String(at + 1))] : []), change, ...(clock(span.time) ? [moment(span.time)] : []));
    };
    byId("quoted").replaceChildren(
      byline({ ...sentence, speaker }, ...(item ? status(item, this.#work.desk.on_air) : []), ...why(sentence, turn)),
      ...this.#context().map((line) => element("p", "context", line)),
      element("p", "sentence", element("q", "", wordsOf(turn, sentence))),
      ...(item ? findings(item) : []),
      element("p", "spans", ...this.spans().map(chip)),
      ...held.map((argument) => statement(argument, this.#debate, this.#notes)),
    );
    const speech = this.#transcript.speechOf(turn.turn);
    const range = speech && rangeOf(speech, turn, sentence);
    mark("chosen", range ? [range] : []);
    return range;
  }

  /** A line for each turn that the sentence leans on. */
  #context() {
    const earlier = this.sentence.context.map((id) => this.#notes.sentence(id)).filter(Boolean);
    return [...Map.groupBy(earlier, (sentence) => sentence.turn)].map(([number, sentences]) => {
      const turn = this.#debate.turn(number);
      return `Just before, ${speakerOf(voiceAt(turn, sentences[0].start))}: “${sentences.map((each) => wordsOf(turn, each)).join(" ")}”`;
    });
  }

  #link() {
    return addressToShare(this.sentence.debate) + hashOf(placeOf(this.sentence.id));
  }

  #quotation() {
    const [sentence, turn] = [this.sentence, this.#debate.turn(this.#sentence.turn)];
    const source = `— ${speakerOf(voiceAt(turn, sentence.start))}, ${when(sentence)}, ${this.#work.desk.title || sentence.debate}`;
    const link = location.protocol === "file:" ? [] : [this.#link()];
    return [`“${wordsOf(turn, sentence)}”`, source, ...this.#context(), ...link].join("\n");
  }
}
