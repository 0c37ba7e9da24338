// The resolution beside the debate. On a narrow screen the two take turns.

import { byId, counted } from "./element.js";
import { drawParagraph, emptyParagraph } from "./paragraph.js";
import { showView } from "./views.js";

// A quotation that arrives with many others need not be drawn by itself.
const DRAW_MS = 100;

const page = document.documentElement;

export class Panel {
  #resolution;
  #debate;
  #nodes = new Map();
  #changed = new Set();
  #due = false;

  constructor(resolution, transcript, debate) {
    [this.#resolution, this.#debate] = [resolution, debate];
    byId("switch").addEventListener("click", () => this.#open(!page.classList.contains("reading")));
    byId("only").addEventListener("change", () => byId("paragraphs").classList.toggle("only", byId("only").checked));
    addEventListener("click", (click) => {
      const [, kind, number] = click.target.closest("a")?.hash.match(/^#(turn|paragraph)-(\d+)$/) ?? [];
      if (!kind) return;
      click.preventDefault();
      this.#open(kind === "paragraph");
      if (kind === "turn") showView("transcript");
      const node = kind === "turn" ? transcript.visit(Number(number)) : this.#visit(Number(number));
      document.querySelector(".visited")?.classList.remove("visited");
      node?.classList.add("visited");
    });
  }

  allChanged() {
    for (const paragraph of this.#resolution.paragraphs.values()) this.changed(paragraph);
  }

  changed(event) {
    if (event.kind === "paragraph") this.#changed.add(event.number);
    if (event.kind === "links") event.links.forEach((link) => this.#changed.add(link.paragraph));
    if (!this.#resolution.heading || this.#due) return;
    this.#due = true;
    setTimeout(() => this.#draw(), DRAW_MS);
  }

  #draw() {
    this.#due = false;
    const { heading, paragraphs } = this.#resolution;
    page.classList.add("beside");
    byId("resolution").hidden = byId("switch").hidden = false;
    byId("title").textContent = heading.title || heading.name || "Resolution";
    for (const number of this.#changed) {
      const paragraph = paragraphs.get(number);
      if (!paragraph || (!paragraph.finding.type && paragraph.text === heading.title)) continue;
      if (!this.#nodes.has(number)) this.#nodes.set(number, byId("paragraphs").appendChild(emptyParagraph(paragraph)));
      const standing = this.#resolution.spokenTo(number).flatMap((said) => this.#corrected(said));
      drawParagraph(this.#nodes.get(number), standing);
    }
    this.#changed.clear();
    this.#sumUp();
  }

  /** With the words and the speaker that a desk has given it, or not at all if they have untagged it. */
  #corrected(said) {
    if (!this.#debate.turn(said.turn)?.revision) return [{ ...said, speaker: this.#debate.named(said.speaker) }];
    const argument = this.#debate.argument(`${said.debate}/${said.turn}/argument/${said.start}`);
    return argument ? [{ ...said, speaker: argument.speaker, text: argument.text, label: argument.label }] : [];
  }

  /** "Not addressed" is true only of the statements compared so far, so any others are counted beside it. */
  #sumUp() {
    const { analysed, waiting, heading } = this.#resolution;
    const { all, addressed, unaddressed } = this.#resolution.tally();
    byId("tally").textContent = analysed
      ? `${addressed} of ${counted(all, "paragraph")} addressed`
      : `${counted(heading.paragraphs, "paragraph")}, waiting to be analysed`;
    byId("waiting").textContent = analysed && waiting > 0 ? `${counted(waiting, "statement")} not yet compared` : "";
    byId("filter").hidden = !analysed;
    byId("unaddressed").textContent = unaddressed;
  }

  #open(reading) {
    page.classList.toggle("reading", reading);
    byId("switch").textContent = reading ? "Debate" : "Resolution";
  }

  #visit(number) {
    if (byId("only").checked) byId("only").click();
    const node = this.#nodes.get(number);
    if (node) byId("paragraphs").scrollTop = node.offsetTop;
    return node;
  }
}
