// One item of the queue: what is known of it, and what can be done with it.

import { author } from "./acting.js";
import { ask, field, perform } from "./editor.js";
import { button, element, link } from "./element.js";
import { clock } from "./places.js";

const STATUSES = { suggested: "Suggested", open: "⚑ Flagged", dismissed: "Dismissed", done: "✓ Done" };

const outward = (href, text) => (href ? Object.assign(link(href, "", text), { target: "_blank", rel: "noreferrer" }) : text);

/** Each takes `{ item }`, or `{ place }` for a sentence that is not in the queue yet. */
export const QUEUE = {
  flag: (target) => perform({ kind: "flag", ...target }),
  dismiss: (target) => perform({ kind: "dismiss", ...target }),
  air: (target) => perform({ kind: "air", ...target }),
  assign: (target) => ask("Assign it", [field("To (empty for nobody)", "assignee", { value: author(), maxLength: 200 })],
    ({ assignee }, send) => send({ kind: "assign", assignee, ...target })),
  note: (target) => ask("Add a note", [field("Note", "text", { required: true, rows: 3 }, "textarea")],
    ({ text }, send) => send({ kind: "note", text, ...target })),
  done: (target) => ask("Mark it done", [field("Rating", "rating"), field("Link to the published check", "link", { type: "url" })],
    (values, send) => send({ kind: "done", rating: values.rating, link: values.link, ...target })),
};

export function status(item, onAir) {
  const by = item.status === "open" && item.flagged_by.length ? ` by ${item.flagged_by.join(", ")}` : "";
  return [
    element("span", `status ${item.status}`, (item.status === "open" && !by ? "Open" : STATUSES[item.status]) + by),
    ...(item.assignee ? [element("span", "reason", "with ", element("strong", "", item.assignee))] : []),
    ...(onAir?.item === item.item ? [element("strong", "live", "● On the overlay")] : []),
  ];
}

export function findings({ watched, checks, notes, verdict }) {
  const line = (lead, ...rest) => element("p", "finding", element("bdi", "lead", lead), " ", ...rest);
  return [
    ...(watched.length ? [line("Watchlist", watched.join(", "))] : []),
    ...checks.map(({ claim, rating, link: href }) => line("Checked before", element("q", "", claim), " ", outward(href, rating || "the check"))),
    ...notes.map((note) => line(`${note.author}, ${clock(note.at)}`, note.text)),
    ...(verdict ? [line(`${verdict.author}’s finding`, outward(verdict.link, verdict.rating || "no rating"))] : []),
  ];
}

export function itemTools(item, onAir) {
  const closed = item.status === "done" || item.status === "dismissed";
  const offered = closed ? { flag: "Reopen", note: "Note" }
    : { ...(item.status === "suggested" && { flag: "Flag" }), assign: "Assign", note: "Note", done: "Done", dismiss: "Dismiss" };
  const tools = Object.entries(offered).map(([kind, name]) => button(name, () => QUEUE[kind]({ item: item.item }), `${item.id} ${kind}`));
  const airing = onAir?.item === item.item;
  const air = () => (airing ? perform({ kind: "clear" }) : QUEUE.air({ item: item.item }));
  return element("p", "doing writes", ...tools, button(airing ? "Take off the overlay" : "Put on the overlay", air, `${item.id} air`));
}
