// Places in a debate: their words, their times and their addresses. No DOM.

// No recording is this long, so such a time counts from 1970.
export const CALENDAR_SECONDS = 1e9;

export const LABELS = ["claim", "premise", "person", "role", "organization", "party", "location", "event", "date", "law"];

export const layerOf = (label) => (label === "claim" || label === "premise" ? "argument" : "entity");

export function clock(seconds) {
  if (seconds == null || seconds < 0) return "";
  if (seconds >= CALENDAR_SECONDS) return new Date(seconds * 1000).toLocaleTimeString("en-GB");
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (count) => String(count).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

export const speakerOf = (said) => said.speaker || "Unnamed";

/** Who speaks at that offset of a turn, which a desk may have split. */
export const voiceAt = (turn, offset) => turn.voices.findLast((voice) => voice.start <= offset);

/** Those of the spans that share a character with that stretch. */
export const touching = (spans, stretch) => spans.filter(({ start, end }) => start < stretch.end && stretch.start < end);

/** Its time, or for a transcript with no clock, its turn. */
export const when = (said) => clock(said.time) || (said.turn == null ? "" : `turn ${said.turn}`);

/** Offsets count code points, and a JavaScript string's indices do not. */
export function wordsOf({ text }, { start, end }) {
  return /[\ud800-\udbff]/.test(text) ? [...text].slice(start, end).join("") : text.slice(start, end);
}

/** The id of a span or a sentence is DEBATE/TURN/KIND/START, with the start that it had before any correction. */
export function placeOf(id) {
  const [debate, turn, , offset] = id.split("/");
  return { debate, turn: Number(turn), offset: Number(offset) };
}

export const hashOf = ({ turn, offset }) => `#at-${turn}-${offset}`;

export function placeIn(hash) {
  const [, turn, offset] = hash.match(/^#at-(\d+)-(\d+)$/) ?? [];
  return turn && { turn: Number(turn), offset: Number(offset) };
}
