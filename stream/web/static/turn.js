// One turn on the page: who spoke and when, the speech, a line of analysis, and a line of what it is about.

import { counted, element } from "./element.js";
import { highlighted } from "./highlights.js";
import { wording } from "./paragraph.js";
import { clock } from "./places.js";
import { moment } from "./statements.js";

const MOST_SUBJECTS = 3;

const drawn = new WeakMap();

function summary({ claims, premises, other_mentions: others }) {
  const names = (mentions) => [...new Set(mentions.map((mention) => mention.text))].join(", ");
  const described = (statements, noun) => {
    const count = counted(statements.length, noun);
    const named = names(statements.flatMap((statement) => statement.mentions));
    return statements.length && (named ? `${count} mentioning ${named}` : count);
  };
  const argued = [described(claims, "claim"), described(premises, "premise")].filter(Boolean);
  const rest = others.length ? [`${argued.length ? "elsewhere" : "Mentions"} ${names(others)}`] : [];
  return [...argued, ...rest].join("  ·  ");
}

/** The values of one field that have the most confidence behind them, over all the turn's statements. */
function foremost(items, field) {
  const weights = new Map();
  for (const item of items) weights.set(item[field], (weights.get(item[field]) ?? 0) + item.confidence);
  return [...weights.keys()].sort((a, b) => weights.get(b) - weights.get(a)).slice(0, MOST_SUBJECTS);
}

function subjects(number, resolution) {
  const { tags, links } = resolution.ofTurn(number);
  const policies = foremost(tags, "code").map((code) => {
    const { category } = tags.find((tag) => tag.code === code);
    return Object.assign(element("span", "policy", code), { title: `Policy tag: ${category}` });
  });
  const paragraphs = foremost(links, "paragraph").map((paragraph) => {
    const words = wording(resolution.paragraphs.get(paragraph));
    return Object.assign(element("a", "", `¶ ${words}`), { href: `#paragraph-${paragraph}`, title: words });
  });
  return [...policies, ...paragraphs];
}

export function emptyTurn() {
  const who = element("div", "who", element("h2", "speaker"), element("span", "time"), element("span", "worked"));
  const parts = ["speech", "analysis", "subjects", "actions"].map((name) => element("p", name));
  return element("article", "turn", who, ...parts);
}

function worked(turn, work) {
  const count = (status) => work.itemsOf(turn.turn).filter((item) => item.status === status).length;
  const [flagged, suggested, done, correctors] = [count("open"), count("suggested"), count("done"), work.correctors(turn.turn)];
  return [
    flagged && `⚑ ${flagged} flagged`,
    suggested && `${suggested} suggested`,
    done && `✓ ${done} done`,
    correctors.length && `✎ ${correctors.join(", ")}`,
    turn.revision?.retagging && "Tagging again…",
  ].filter(Boolean).join("\n");
}

export function drawTurn(article, turn, resolution, work) {
  const [who, speech, analysis, about, actions] = article.children;
  const [speaker, time, marks] = who.children;
  const moderates = work.desk.roster.some(({ name, moderator }) => moderator && name === turn.speaker);
  speaker.replaceChildren(...(turn.speaker ? [turn.speaker] : []), ...(moderates ? [element("small", "", "moderator")] : []));
  marks.textContent = worked(turn, work);
  // Final speech is drawn again only if it has changed, so that its analysis does not undo the reader's selection.
  const look = turn.final && JSON.stringify([turn.least, turn.revision && [turn.text, turn.voices, turn.spans]]);
  if (!look || drawn.get(article) !== look) {
    drawn.set(article, look);
    article.classList.toggle("provisional", !turn.final);
    article.classList.toggle("final", turn.final);
    time.replaceChildren(turn.final && clock(turn.start) ? moment(turn.start) : clock(turn.start));
    speech.replaceChildren(highlighted(turn));
    const argued = turn.spans.some((span) => span.type === "argument");
    const offered = [element("button", "quote", "Quote"), ...(argued ? [element("button", "to-map", "Map")] : [])];
    actions.replaceChildren(...(turn.final ? offered : []));
  }
  if (turn.final) analysis.title = analysis.textContent = turn.analysis ? summary(turn.analysis) : "";
  else analysis.textContent = "Being spoken: words and tags may change";
  about.replaceChildren(...subjects(turn.turn, resolution));
}
