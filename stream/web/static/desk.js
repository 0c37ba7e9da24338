// One debate on the page: joins its state to the views, the address and the keys.

import { mayWrite } from "./acting.js";
import { Card } from "./card.js";
import { drawChecks, showFurther } from "./checks.js";
import { Commands } from "./commands.js";
import { offerConfidence } from "./confidence.js";
import { Corrections } from "./corrections.js";
import { Debate } from "./debate.js";
import { perform } from "./editor.js";
import { byId, keepingFocus } from "./element.js";
import { Filters } from "./filters.js";
import { drawHealth } from "./health.js";
import { drawHistory, showEarlier, swapInOfficial, undoLast } from "./history.js";
import { drawLanes } from "./lanes.js";
import { openMap } from "./map.js";
import { drawMatrix } from "./matrix.js";
import { Notes } from "./notes.js";
import { Panel } from "./panel.js";
import { placeIn, placeOf } from "./places.js";
import { Player } from "./player.js";
import { countQueue, drawQueue, showLonger } from "./queue.js";
import { caretIn, offsetUnder, selectedWords } from "./ranges.js";
import { Resolution } from "./resolution.js";
import { pageOf } from "./server.js";
import { Transcript } from "./transcript.js";
import { currentView, showView } from "./views.js";
import { Work } from "./work.js";

// Whatever sums up the whole debate is drawn at most this often.
const SUMMARY_MS = 700;

export class Desk {
  #debate = new Debate();
  #notes = new Notes();
  #resolution = new Resolution();
  #work = new Work();
  #filters = new Filters(this.#notes, () => this.#filtered());
  transcript = new Transcript(byId("turns"), byId("follow"), this.#debate, this.#resolution, this.#filters, this.#work);
  #panel = new Panel(this.#resolution, this.transcript, this.#debate);
  #corrections = new Corrections(this.#debate, this.#notes);
  #card = new Card(this.#debate, this.#notes, this.transcript, this.#work, (span) => mayWrite() && this.#corrections.span(span));
  #commands = new Commands(this.#card, this.#corrections, this.#debate);
  #player = new Player(this.#work, this.#debate);
  #due = false;
  #workDue = false;
  #cast = "";
  // Whether the work was here when the page was opened. If it moves later, the page goes with it.
  #workedHere = false;
  // A place in the address whose sentence has yet to arrive.
  #wanted = placeIn(location.hash);

  constructor(query) {
    offerConfidence(query, (least) => {
      this.#debate.least = least;
      this.transcript.allChanged();
      this.#later();
    });
    addEventListener("viewchange", () => (this.#sumUp(), this.#drawWork()));
    addEventListener("hashchange", () => this.#goTo(placeIn(location.hash)));
    addEventListener("click", (click) => this.#clicked(click));
    // A turn that is being spoken may be drawn again before a click is over.
    addEventListener("mousedown", (press) => {
      const speech = press.button === 0 && press.target.closest(".turn.provisional .speech");
      if (speech) this.#choose(Number(speech.parentElement.dataset.number), offsetUnder(press, speech));
    });
    addEventListener("keydown", (key) => this.#pressed(key));
    byId("further").addEventListener("click", () => (showFurther(), this.#sumUp()));
    byId("longer").addEventListener("click", () => (showLonger(), this.#drawWork()));
    byId("earlier").addEventListener("click", () => (showEarlier(), this.#drawWork()));
    byId("which").addEventListener("change", () => this.#drawWork());
    byId("clear").addEventListener("click", () => perform({ kind: "clear" }));
    byId("swap").addEventListener("click", swapInOfficial);
    byId("turns").addEventListener("drawn", ({ detail }) => detail.has(this.#card.sentence?.turn) && keepingFocus(() => this.#card.draw()));
  }

  restart() {
    [...this.#debate.restart(), ...this.#work.restart()].forEach((number) => this.transcript.changed(number));
    this.#workChanged();
  }

  take(event) {
    if (event.final || event.type === "revision") this.#later();
    const turns = this.#work.take(event);
    if (turns) {
      turns.forEach((number) => this.transcript.changed(number));
      if (event.type === "desk") this.#briefed(event);
      if (event.type !== "health") return this.#workChanged();
      // Health comes after the rest of the work, even where there is none.
      this.#workedHere ||= !this.#work.desk.replaced_by;
      return drawHealth(this.#work);
    }
    if (this.#notes.take(event)) {
      if (event.kind === "sentence" && this.#card.sentence?.turn === event.turn) this.transcript.changed(event.turn);
      if (event.kind === "sentence" && this.#work.itemsOf(event.turn).length) this.#workChanged();
      if (event.kind === "reference" && this.#filters.entity) this.transcript.changed(event.turn);
      return;
    }
    if (event.type === "revision") this.#panel.allChanged();
    if (this.#debate.take(event)) this.transcript.changed(event.turn);
    if (!this.#resolution.take(event)) return;
    this.#panel.changed(event);
    if (event.turn != null) this.transcript.changed(event.turn);
  }

  #briefed({ title, roster, names, replaced_by: moved }) {
    if (moved && this.#workedHere && !byId("editor").open) location.assign(pageOf(moved) + (placeIn(location.hash) ? "" : location.hash));
    byId("debate-title").textContent = title;
    const people = new Set([...roster.map(({ name }) => name), ...Object.values(names)]);
    byId("people").replaceChildren(...[...people].map((name) => new Option(name)));
    if (this.#cast === (this.#cast = JSON.stringify([roster, names]))) return;
    this.#debate.names = new Map(Object.entries(names));
    this.transcript.allChanged();
    this.#panel.allChanged();
    this.#later();
  }

  #workChanged() {
    if (!this.#workDue) requestAnimationFrame(() => ((this.#workDue = false), this.#drawWork()));
    this.#workDue = true;
  }

  #drawWork() {
    countQueue(this.#work);
    drawHealth(this.#work);
    keepingFocus(() => {
      if (currentView() === "queue") drawQueue(this.#work, this.#debate, this.#notes, this.#filters);
      if (currentView() === "history") drawHistory(this.#work);
    });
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
    this.#drawWork();
  }

  #sumUp() {
    const passes = (turn) => this.#filters.passes(turn);
    keepingFocus(() => {
      if (currentView() === "checks") drawChecks(this.#debate.finished(), this.#filters, this.#notes);
      if (currentView() !== "overview") return;
      const turns = this.#debate.finished();
      drawLanes(turns, passes);
      drawMatrix(turns.filter(passes), this.#filters.entity, this.#debate, this.#notes);
    });
  }

  /** A link has the offset at which its sentence or argument stood before any correction. */
  #goTo(place) {
    const own = place ? [...(this.#notes.sentences.get(place.turn) ?? []), ...this.#debate.arguments(place.turn)] : [];
    const linked = own.find(({ id }) => placeOf(id).offset === place.offset);
    const sentence = place && this.#notes.sentenceAt(place.turn, linked?.start ?? place.offset);
    this.#wanted = sentence && this.transcript.speechOf(place.turn) ? null : place;
    if (!sentence || this.#wanted) return;
    showView("transcript");
    if (!this.#filters.passes(this.#debate.turn(place.turn))) this.#filters.clear();
    this.#card.open(sentence);
  }

  /** While the recording is open, it plays from the entity that was clicked, or else from the sentence. */
  #choose(turn, offset) {
    this.#notes.sketch(this.#debate.turn(turn));
    const sentence = this.#notes.sentenceAt(turn, offset) ?? this.#notes.sentences.get(turn)?.at(-1);
    this.#wanted = null;
    if (!sentence) return;
    this.#card.open(sentence);
    const entity = this.#card.spans().find(({ type, start, end }) => type === "entity" && start <= offset && offset < end);
    if (this.#player.open) this.#player.play((entity ?? sentence).time);
  }

  #clicked({ target }) {
    const [turn, speech] = [Number(target.closest(".turn")?.dataset.number), target.closest(".final .speech")];
    const offset = speech && (caretIn(speech) ?? (mayWrite() ? selectedWords()?.start : null));
    if (target.dataset.time) this.#player.play(Number(target.dataset.time));
    else if (target.matches(".speaker, .voice") && mayWrite()) this.#corrections.name({ turn, start: Number(target.dataset.start ?? 0) });
    else if (offset != null) this.#choose(turn, offset);
    else if (target.matches(".quote")) this.#choose(turn, 0);
    else if (target.matches(".to-map")) openMap(turn, this.#debate, this.#notes);
  }

  #pressed(key) {
    if (byId("sheet").open || byId("editor").open || key.defaultPrevented) return;
    if (key.key === "Escape") byId("card").close();
    if (key.target.matches("input, select, video") || key.ctrlKey || key.metaKey || key.altKey) return;
    const step = { j: 1, k: -1 }[key.key];
    if (step && currentView() === "transcript") (getSelection().removeAllRanges(), this.#card.step(step));
    else if (key.key === "/") byId("search").focus();
    else if (key.key === "p") this.#player.play(this.#card.sentence?.time);
    else if (key.key === "u" && mayWrite() && !key.repeat) undoLast(this.#work);
    else if (key.repeat || !this.#commands.run(key.key)) return;
    key.preventDefault();
  }
}
