// One turn on the page: who spoke and when, the speech, and a line of analysis.

import { highlighted } from "./highlights.js";

// No recording is this long, so such a time counts from 1970.
const CALENDAR_SECONDS = 1e9;

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function clock(seconds) {
  if (seconds == null || seconds < 0) return "";
  if (seconds >= CALENDAR_SECONDS) return new Date(seconds * 1000).toLocaleTimeString("en-GB");
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (count) => String(count).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

function summary({ claims, premises, other_mentions: others }) {
  const names = (mentions) => [...new Set(mentions.map((mention) => mention.text))].join(", ");
  const counted = (statements, noun) => {
    const count = `${statements.length} ${noun}${statements.length > 1 ? "s" : ""}`;
    const named = names(statements.flatMap((statement) => statement.mentions));
    return statements.length && (named ? `${count} mentioning ${named}` : count);
  };
  const argued = [counted(claims, "claim"), counted(premises, "premise")].filter(Boolean);
  const rest = others.length ? [`${argued.length ? "elsewhere" : "Mentions"} ${names(others)}`] : [];
  return [...argued, ...rest].join("  ·  ");
}

export function emptyTurn() {
  const who = element("div", "who", element("h2", "speaker"), element("span", "time"));
  return element("article", "turn", who, element("p", "speech"), element("p", "analysis"));
}

export function drawTurn(article, turn) {
  const [who, speech, analysis] = article.children;
  // Final speech is drawn once, so that its analysis does not undo the reader's selection.
  if (!article.classList.contains("final")) {
    article.classList.toggle("provisional", !turn.final);
    article.classList.toggle("final", turn.final);
    who.firstChild.textContent = turn.speaker;
    who.lastChild.textContent = clock(turn.start);
    speech.replaceChildren(highlighted(turn.text, turn.spans));
  }
  if (turn.final) analysis.title = analysis.textContent = turn.analysis ? summary(turn.analysis) : "";
  else analysis.textContent = "Being spoken: words and tags may change";
}
