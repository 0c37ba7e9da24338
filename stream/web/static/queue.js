// The desk's queue, in the order spoken. What has no place in the transcript comes first.

import { author } from "./acting.js";
import { byId, element, link } from "./element.js";
import { findings, itemTools, status } from "./items.js";
import { hashOf, placeOf, touching } from "./places.js";
import { byline } from "./statements.js";

const AT_A_TIME = 100;
const waiting = ({ status }) => status === "open" || status === "suggested";
const WHICH = {
  waiting,
  open: (item) => item.status === "open",
  mine: (item) => waiting(item) && item.assignee && item.assignee.toLowerCase() === author().toLowerCase(),
  done: (item) => item.status === "done",
  dismissed: (item) => item.status === "dismissed",
  all: () => true,
};

let shown = AT_A_TIME;

export function showLonger() {
  shown += AT_A_TIME;
}

export function countQueue(work) {
  byId("queued").textContent = [...work.items.values()].filter(waiting).length || "";
}

export function drawQueue(work, debate, notes, filters) {
  const passes = (item) => {
    const spans = touching(debate.turn(item.turn)?.spans ?? [], item);
    return filters.passes({ ...item, spans });
  };
  const items = [...work.items.values()].filter((item) => WHICH[byId("which").value](item) && (!filters.active || passes(item)));
  items.sort((a, b) => (a.turn ?? -1) - (b.turn ?? -1) || a.start - b.start);
  const onAir = work.desk.on_air;
  const row = (item) => {
    const [quoted, sentence] = [element("q", "", item.text), item.start != null && notes.sentenceAt(item.turn, item.start)];
    const lost = item.turn == null ? [element("strong", "live", "Not placed in this transcript")] : [];
    if (item.turn != null && item.start == null) lost.push(element("em", "stance", "Being spoken"));
    const words = sentence ? link(hashOf(placeOf(sentence.id)), "words", quoted) : element("p", "words", quoted);
    return element("li", "", byline(item, ...lost, ...status(item, onAir)), words, ...findings(item), itemTools(item, onAir));
  };
  byId("items").replaceChildren(...items.slice(0, shown).map(row));
  byId("longer").hidden = items.length <= shown;
  byId("no-items").hidden = items.length > 0;
  byId("airing").hidden = !onAir;
  byId("aired").textContent = onAir?.text ?? "";
}
