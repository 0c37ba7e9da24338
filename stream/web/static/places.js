// Places in a debate: their words, their times and their addresses. No DOM.

// No recording is this long, so such a time counts from 1970.
const CALENDAR_SECONDS = 1e9;

export function clock(seconds) {
  if (seconds == null || seconds < 0) return "";
  if (seconds >= CALENDAR_SECONDS) return new Date(seconds * 1000).toLocaleTimeString("en-GB");
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (count) => String(count).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

export const speakerOf = (said) => said.speaker || "Unnamed";

/** Its time, or for a transcript with no clock, its turn. */
export const when = (said) => clock(said.time) || `turn ${said.turn}`;

/** Offsets count code points, and a JavaScript string's indices do not. */
export function wordsOf({ text }, { start, end }) {
  return /[\ud800-\udbff]/.test(text) ? [...text].slice(start, end).join("") : text.slice(start, end);
}

/** The id of a span or a sentence is DEBATE/TURN/KIND/START. */
export function placeOf(id) {
  const [debate, turn, , offset] = id.split("/");
  return { debate, turn: Number(turn), offset: Number(offset) };
}

export const hashOf = ({ turn, offset }) => `#at-${turn}-${offset}`;

export function placeIn(hash) {
  const [, turn, offset] = hash.match(/^#at-(\d+)-(\d+)$/) ?? [];
  return turn && { turn: Number(turn), offset: Number(offset) };
}
