// Stretches of a turn's speech on the page. They are marked without adding to the DOM, so no word moves.

import { wordsOf } from "./places.js";

/** `from` and `to` are indices into the speech's string. */
export function rangeIn(speech, from, to) {
  const range = new Range();
  const nodes = document.createTreeWalker(speech, NodeFilter.SHOW_TEXT);
  for (let at = 0; nodes.nextNode() && at < to; at += nodes.currentNode.length) {
    const node = nodes.currentNode;
    if (at <= from && from < at + node.length) range.setStart(node, from - at);
    if (to <= at + node.length) range.setEnd(node, to - at);
  }
  return range;
}

export function mark(name, ranges) {
  CSS.highlights?.set(name, new Highlight(...ranges));
}

/** In code points: where a click has left the caret, or null if it selected some words instead. */
export function caretIn(speech) {
  const { isCollapsed, anchorNode, anchorOffset } = getSelection();
  return isCollapsed && speech.contains(anchorNode) ? offsetIn(speech, anchorNode, anchorOffset) : null;
}

export function offsetUnder({ clientX: x, clientY: y }, speech) {
  const caret = document.caretPositionFromPoint?.(x, y) ?? document.caretRangeFromPoint(x, y);
  return offsetIn(speech, caret.offsetNode ?? caret.startContainer, caret.offset ?? caret.startOffset);
}

function offsetIn(speech, node, index) {
  const before = new Range();
  before.setStart(speech, 0);
  before.setEnd(node, index);
  return [...before.toString()].length;
}

/** The range of a stretch of a turn, whose offsets count code points. */
export function rangeOf(speech, turn, { start, end }) {
  const index = (offset) => wordsOf(turn, { start: 0, end: offset }).length;
  return rangeIn(speech, index(start), index(end));
}

/** The words that are selected within one final turn, or null. */
export function selectedWords() {
  const range = getSelection().isCollapsed ? null : getSelection().getRangeAt(0);
  const speech = range?.startContainer.parentElement?.closest(".final .speech");
  if (!speech) return null;
  const end = speech.contains(range.endContainer) ? offsetIn(speech, range.endContainer, range.endOffset) : [...speech.textContent].length;
  return { turn: Number(speech.parentElement.dataset.number), start: offsetIn(speech, range.startContainer, range.startOffset), end };
}
