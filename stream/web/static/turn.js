// One turn on the page: who spoke and when, the speech, a line of analysis, and a line of what it is about.

import { counted, element } from "./element.js";
import { highlighted } from "./highlights.js";
import { wording } from "./paragraph.js";

// No recording is this long, so such a time counts from 1970.
const CALENDAR_SECONDS = 1e9;
const MOST_SUBJECTS = 3;

function clock(seconds) {
  if (seconds == null || seconds < 0) return "";
  if (seconds >= CALENDAR_SECONDS) return new Date(seconds * 1000).toLocaleTimeString("en-GB");
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (count) => String(count).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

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
  const who = element("div", "who", element("h2", "speaker"), element("span", "time"));
  return element("article", "turn", who, element("p", "speech"), element("p", "analysis"), element("p", "subjects"));
}

export function drawTurn(article, turn, resolution) {
  const [who, speech, analysis, about] = article.children;
  // Final speech is drawn once, so that its analysis does not undo the reader's selection.
  if (!article.classList.contains("final") || article.dataset.least !== String(turn.least)) {
    article.dataset.least = turn.least;
    article.classList.toggle("provisional", !turn.final);
    article.classList.toggle("final", turn.final);
    who.firstChild.textContent = turn.speaker;
    who.lastChild.textContent = clock(turn.start);
    speech.replaceChildren(highlighted(turn.text, turn.spans));
  }
  if (turn.final) analysis.title = analysis.textContent = turn.analysis ? summary(turn.analysis) : "";
  else analysis.textContent = "Being spoken: words and tags may change";
  about.replaceChildren(...subjects(turn.turn, resolution));
}
