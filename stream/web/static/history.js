// Who did what and when, with a way to undo each; and the form that swaps in the official transcript.

import { author, sendOfficial, tell } from "./acting.js";
import { ask, field, perform } from "./editor.js";
import { button, byId, element, link } from "./element.js";
import { clock } from "./places.js";
import { pageOf } from "./server.js";

const AT_A_TIME = 200;
let shown = AT_A_TIME;

const reverse = (action) => perform({ kind: action.undone ? "redo" : "undo", target: action.action });

export function showEarlier() {
  shown += AT_A_TIME;
}

export function drawHistory(work) {
  const row = (action) => element("li", action.undone ? "undone" : "",
    Object.assign(element("span", "", clock(action.at)), { title: new Date(action.at * 1000).toLocaleString("en-GB") }),
    element("p", "", element("bdi", "by", action.author), ` ${action.summary}`),
    ...(action.turn == null ? [] : [link(`#turn-${action.turn}`, "", `turn ${action.turn}`)]),
    ...(action.undoable ? [element("div", "writes", button(action.undone ? "Redo" : "Undo", () => reverse(action), action.id))] : []),
  );
  byId("done").replaceChildren(...work.history().slice(0, shown).map(row));
  byId("earlier").hidden = work.actions.size <= shown;
}

/** This person's latest action. A swap, which moves everybody, is undone only from the list. */
export function undoLast(work) {
  const action = work.history().find((each) => each.author === author() && !each.undone && each.kind !== "swap");
  if (action) reverse(action);
  tell(action ? `Undoing: ${action.summary}` : "You have nothing to undo.");
}

export function swapInOfficial() {
  ask("Swap in the official transcript", [field("Its file", "file", { type: "file", required: true })], async ({ file }) => {
    const { debate, unplaced } = await sendOfficial(file);
    location.assign(pageOf(debate) + (unplaced.length ? "#queue" : ""));
  });
}
