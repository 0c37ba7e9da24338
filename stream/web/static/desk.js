// One debate on the page: joins its state to the views, the address and the keys.

import { Card } from "./card.js";
import { drawChecks, showFurther } from "./checks.js";
import { offerConfidence } from "./confidence.js";
import { Debate } from "./debate.js";
import { byId } from "./element.js";
import { Filters } from "./filters.js";
import { drawLanes } from "./lanes.js";
import { openMap } from "./map.js";
import { drawMatrix } from "./matrix.js";
import { Notes } from "./notes.js";
import { Panel } from "./panel.js";
import { placeIn } from "./places.js";
import { caretIn } from "./ranges.js";
import { Resolution } from "./resolution.js";
import { Transcript } from "./transcript.js";
import { currentView, showView } from "./views.js";

// Whatever sums up the whole debate is drawn at most this often.
const SUMMARY_MS = 700;

export class Desk {
  #debate = new Debate();
  #notes = new Notes();
  #resolution = new Resolution();
  #filters = new Filters(this.#notes, () => this.#filtered());
  transcript = new Transcript(byId("turns"), byId("follow"), this.#debate, this.#resolution, this.#filters);
  #panel = new Panel(this.#resolution, this.transcript);
  #card = new Card(this.#debate, this.#notes, this.transcript);
  #due = false;
  // A place in the address whose sentence has yet to arrive.
  #wanted = placeIn(location.hash);

  constructor(query) {
    offerConfidence(query, (least) => {
      this.#debate.least = least;
      this.transcript.allChanged();
      this.#later();
    });
    addEventListener("viewchange", () => this.#sumUp());
    addEventListener("hashchange", () => this.#goTo(placeIn(location.hash)));
    addEventListener("click", (click) => this.#clicked(click));
    addEventListener("keydown", (key) => this.#pressed(key));
    byId("further").addEventListener("click", () => (showFurther(), this.#sumUp()));
  }

  restart() {
    this.#debate.restart().forEach((number) => this.transcript.changed(number));
  }

  take(event) {
    if (event.final) this.#later();
    if (this.#notes.take(event)) {
      if (event.kind === "reference" && this.#filters.entity) this.transcript.changed(event.turn);
      return;
    }
    if (this.#debate.take(event)) this.transcript.changed(event.turn);
    if (!this.#resolution.take(event)) return;
    this.#panel.changed(event);
    if (event.turn != null) this.transcript.changed(event.turn);
  }

  #later() {
    if (!this.#due) setTimeout(() => ((this.#due = false), this.#refresh()), SUMMARY_MS);
    this.#due = true;
  }

  #refresh() {
    this.#filters.offerFrom(this.#debate.finished());
    this.#sumUp();
    if (this.#wanted) this.#goTo(this.#wanted);
    else if (!byId("quoted").matches(":hover, :focus-within")) this.#card.draw();
  }

  #filtered() {
    const [first] = this.transcript.filter();
    if (first && currentView() === "transcript") this.transcript.reveal(...first, innerHeight);
    this.#sumUp();
  }

  #sumUp() {
    const [focused, passes] = [document.activeElement.id, (turn) => this.#filters.passes(turn)];
    if (currentView() === "checks") drawChecks(this.#debate.finished(), this.#filters, this.#notes);
    if (currentView() === "overview") {
      const turns = this.#debate.finished();
      drawLanes(turns, passes);
      drawMatrix(turns.filter(passes), this.#filters.entity, this.#debate, this.#notes);
    }
    if (focused && document.activeElement === document.body) byId(focused)?.focus({ preventScroll: true });
  }

  #goTo(place) {
    const sentence = place && this.#notes.sentenceAt(place.turn, place.offset);
    this.#wanted = sentence && this.transcript.speechOf(place.turn) ? null : place;
    if (!sentence || this.#wanted) return;
    showView("transcript");
    if (!this.#filters.passes(this.#debate.turn(place.turn))) this.#filters.clear();
    this.#card.open(sentence);
  }

  #clicked({ target }) {
    const [turn, speech] = [Number(target.closest(".turn.final")?.dataset.number), target.closest(".final .speech")];
    const offset = speech && caretIn(speech);
    if (offset != null) this.#goTo({ turn, offset: Math.min(offset, (this.#notes.sentences.get(turn)?.at(-1).end ?? Infinity) - 1) });
    else if (target.matches(".quote")) this.#goTo({ turn, offset: 0 });
    else if (target.matches(".to-map")) openMap(turn, this.#debate, this.#notes);
  }

  #pressed(key) {
    if (key.key === "Escape" && !byId("sheet").open) byId("card").close();
    if (key.target.matches("input, select") || key.ctrlKey || key.metaKey || key.altKey || byId("sheet").open) return;
    const step = { j: 1, k: -1 }[key.key];
    if (step && currentView() === "transcript") this.#card.step(step);
    else if (key.key === "/") (key.preventDefault(), byId("search").focus());
  }
}
