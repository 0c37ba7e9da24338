// Stretches of a turn's speech on the page. They are marked without adding to the DOM, so no word moves.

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
  if (!isCollapsed || !speech.contains(anchorNode)) return null;
  const before = new Range();
  before.setStart(speech, 0);
  before.setEnd(anchorNode, anchorOffset);
  return [...before.toString()].length;
}
