// What a person can correct. `at` is a stretch of a turn as it stands: its number, and a start and an end in code points.

import { ask, field, perform } from "./editor.js";
import { element } from "./element.js";
import { LABELS, layerOf, speakerOf, touching, voiceAt, wordsOf } from "./places.js";

const points = (text) => [...text].length;
const placeIn = (turn, { start, end }) => ({ turn: turn.turn, seen: turn.text, start, end });
const nameField = (label, value) => {
  const node = field(label, "name", { value, required: true, maxLength: 200 });
  node.lastChild.setAttribute("list", "people");
  return node;
};

/** Where those words stand in the turn, nearest to that offset. */
function found(turn, words, near) {
  let best = null;
  for (let index = turn.text.indexOf(words); words && index >= 0; index = turn.text.indexOf(words, index + 1)) {
    const start = points(turn.text.slice(0, index));
    if (!best || Math.abs(start - near) < Math.abs(best.start - near)) best = { start, end: start + points(words) };
    if (start >= near) break;
  }
  if (!best) throw new Error("The turn does not have those words. Give them exactly as they stand there.");
  return best;
}

export class Corrections {
  #debate;
  #notes;

  constructor(debate, notes) {
    [this.#debate, this.#notes] = [debate, notes];
  }

  name(at) {
    const voice = voiceAt(this.#debate.turn(at.turn), at.start);
    const heading = `Name ${voice.label || "the unnamed speaker"}, in past and future turns`;
    ask(heading, [nameField("Name", voice.speaker)], ({ name }, send) => send({ kind: "name", label: voice.label, name }));
  }

  reassign(at, kind = "reassign") {
    const turn = this.#debate.turn(at.turn);
    const opening = wordsOf(turn, { start: at.start, end: Math.min(at.start + 40, points(turn.text)) });
    const heading = kind === "split" ? `Split the turn at “${opening}…”` : `Reassign this turn of ${speakerOf(voiceAt(turn, at.start))}`;
    ask(heading, [nameField("Speaker", "")], ({ name }, send) => send({ kind, name, place: placeIn(turn, at) }));
  }

  /** After a refusal it shows how the words now read, and saving again replaces those. */
  words(at) {
    let turn = this.#debate.turn(at.turn);
    let place = placeIn(turn, at);
    const [now, sentence] = [element("p", "now"), this.#notes.sentenceAt(at.turn, at.start)];
    const typed = field("Words", "text", { value: wordsOf(turn, at), rows: 4 }, "textarea");
    ask("Fix the words", [typed, now], async ({ text }, send) => {
      try {
        if (text !== wordsOf(turn, place)) await send({ kind: "words", place, text });
      } catch (refusal) {
        const [latest, current] = [this.#debate.turn(at.turn), this.#notes.again(sentence)];
        if (current && latest.text !== turn.text) {
          place = placeIn((turn = latest), current);
          now.replaceChildren("It now reads ", element("q", "", wordsOf(turn, current)), ". Saving again replaces all of that.");
        }
        throw refusal;
      }
    });
  }

  tagAs(at, label) {
    perform({ kind: "tag", label, place: placeIn(this.#debate.turn(at.turn), at) });
  }

  /** The smallest span that holds the stretch, or else the first argument that it touches. */
  untag(at) {
    const turn = this.#debate.turn(at.turn);
    const touched = touching(turn.spans, at);
    const holding = touched.filter(({ start, end }) => start <= at.start && at.end <= end);
    const span = holding.find(({ type }) => type === "entity") ?? touched.find(({ type }) => type === "argument") ?? touched[0];
    if (span) perform({ kind: "untag", label: span.label, place: placeIn(turn, span) });
  }

  /** Adds a span, or with one that is there relabels, moves or removes it. */
  span(at) {
    const turn = this.#debate.turn(at.turn);
    const labels = field("Label", "label", {}, "select");
    const offered = LABELS.filter((label) => !at.label || layerOf(label) === at.type);
    labels.lastChild.append(...offered.map((label) => new Option(label, label, false, label === at.label)));
    const words = field("Its words, as they stand in the turn", "words", { value: wordsOf(turn, at), rows: 3 }, "textarea");
    const remove = at.label ? [Object.assign(element("button", "", "Remove the span"), { name: "remove", value: "yes" })] : [];
    ask(at.label ? "Relabel or move the span" : "Add a span", [labels, words, ...remove], (values, send) => {
      if (values.remove) return send({ kind: "untag", label: at.label, place: placeIn(turn, at) });
      const place = placeIn(turn, found(turn, values.words.trim(), at.start));
      return send({ kind: "tag", label: values.label, place, was: at.label ? [at.start, at.end] : null });
    });
  }
}
