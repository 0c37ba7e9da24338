// One paragraph of the resolution, with the words that were spoken to it.

import { counted, element } from "./element.js";
import { speakerOf } from "./places.js";

const STANCES = {
  supporting: "may support it",
  contradictive: "may oppose it",
  modifying: "may want it changed",
  complemental: "stance unclear",
};
// Further quotations are folded away, so that a much-debated paragraph does not bury the next.
const SHOWN = 3;

export const wording = (paragraph) => paragraph.english || paragraph.text;

function quotation(statement) {
  const words = element("a", "words", element("q", "", statement.text));
  words.href = `#turn-${statement.turn}`;
  words.title = "Show it in the debate";
  const stance = element("span", `stance ${statement.relation}`, `Model: ${STANCES[statement.relation]}`);
  const sure = element("span", "sure", `match ${Math.min(99, Math.round(100 * statement.confidence))}%`);
  sure.title = "The model's confidence that these words speak to this paragraph";
  const byline = element("p", "byline", element("bdi", "by", speakerOf(statement)), stance, sure);
  return element("li", "quotation", byline, words);
}

const weight = (statement) => statement.confidence + (statement.relation === "complemental" ? 0 : 0.2);

/** The most telling of each speaker come first, so that the fold hides nobody while there is room. */
function leading(statements) {
  const ranks = new Map();
  const ranked = statements.toSorted((a, b) => weight(b) - weight(a)).map((statement) => {
    ranks.set(statement.speaker, (ranks.get(statement.speaker) ?? 0) + 1);
    return [ranks.get(statement.speaker), statement];
  });
  return new Set(ranked.sort(([a], [b]) => a - b).slice(0, SHOWN).map(([, statement]) => statement));
}

export function emptyParagraph(paragraph) {
  const text = element("p", "wording", wording(paragraph));
  if (paragraph.english) text.title = paragraph.text;
  const more = element("details", "more", element("summary", ""), element("ul", ""));
  const nobody = element("p", "nobody");
  const node = element("li", `paragraph ${paragraph.finding.type ?? "formula"}`, text, nobody, element("ul", ""), more);
  node.id = `paragraph-${paragraph.number}`;
  return node;
}

export function drawParagraph(node, statements) {
  const [, , shown, more] = node.children;
  const first = leading(statements);
  const rest = statements.filter((statement) => !first.has(statement));
  node.classList.toggle("addressed", statements.length > 0);
  node.children[1].textContent = statements.length || node.classList.contains("formula") ? "" : "Not addressed";
  shown.replaceChildren(...statements.filter((statement) => first.has(statement)).map(quotation));
  more.hidden = !rest.length;
  more.firstChild.textContent = `${counted(rest.length, "more statement")}: ${[...new Set(rest.map(speakerOf))].join(", ")}`;
  more.lastChild.replaceChildren(...rest.map(quotation));
}
