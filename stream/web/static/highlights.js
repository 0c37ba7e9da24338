// A turn's text as nested highlights. Speech only ever becomes text nodes.

import { element, percent } from "./element.js";

const DEPTH = { voice: 0, argument: 1, entity: 2 };
const SHORT_LABELS = { organization: "org" };
// How many characters of speech one character of a label covers, at most.
const LABEL_WIDTH = { argument: 0.95, entity: 0.8 };

/** Offsets count code points, and a JavaScript string's indices do not. */
export function highlighted({ text, spans, voices }) {
  const characters = [...text];
  const whole = { node: document.createDocumentFragment(), end: characters.length };
  const open = [whole];
  let done = 0;
  let labelled = 0;

  function writeTo(offset) {
    if (offset > done) open.at(-1).node.append(characters.slice(done, offset).join(""));
    done = offset;
  }

  function closeTo(offset) {
    while (open.length > 1 && open.at(-1).end <= offset) {
      writeTo(open.at(-1).end);
      open.pop();
    }
    writeTo(offset);
  }

  const changes = voices.slice(1).map((voice) => ({ ...voice, type: "voice" }));
  for (const span of [...changes, ...spans].sort((a, b) => a.start - b.start || DEPTH[a.type] - DEPTH[b.type])) {
    if (span.start >= whole.end) break;
    closeTo(span.start);
    if (span.type === "voice") {
      // The name is drawn by the style sheet, so that the speech's text stays the turn's.
      Object.assign(open.at(-1).node.appendChild(element("b", "voice")).dataset, { speaker: span.speaker, start: span.start });
      continue;
    }
    // Provisional spans arrive one by one, and for an instant may outrun the text or each other.
    if (open.length > 1 && (span.type === "argument" || open.at(-1).type === "entity")) continue;
    const node = document.createElement("span");
    node.className = span.type === "argument" ? `argument ${span.label}` : "entity";
    node.title = span.confidence == null ? span.label : `${span.label}, ${percent(span.confidence)} sure`;
    if (span.by) node.title = `${span.label}, marked by ${(node.dataset.by = span.by)}`;
    node.dataset.label = SHORT_LABELS[span.label] ?? span.label;
    // Labels stand above the line and take no room in it, so one that follows closely must step aside.
    const from = Math.max(labelled, span.start);
    if (from > span.start) node.style.setProperty("--aside", from - span.start);
    labelled = from + node.dataset.label.length * LABEL_WIDTH[span.type] + 1.5;
    open.at(-1).node.append(node);
    open.push({ node, type: span.type, end: Math.min(span.end, open.at(-1).end) });
  }
  closeTo(whole.end);
  return whole.node;
}
