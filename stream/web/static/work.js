// How the desk's work stands: its queue, its history and the feed's health. No DOM and no network.

import { kept } from "./element.js";

export class Work {
  desk = { title: "", roster: [], names: {}, recording: null, on_air: null, replaced_by: null };
  health = null;
  items = new Map();
  actions = new Map();
  #byTurn = new Map();

  /** Returns the numbers of the turns that now look different, or null if the event is none of these. */
  take(event) {
    if (!["desk", "health", "item", "action"].includes(event.type)) return null;
    if (event.type === "desk" || event.type === "health") return (this[event.type] = event), [];
    const all = event.type === "item" ? this.items : this.actions;
    const turns = [all.get(event.id)?.turn, event.turn];
    this.#byTurn.get(turns[0])?.delete(event.id);
    if (event.status === "gone") all.delete(event.id);
    else [all, kept(this.#byTurn, event.turn, () => new Map())].forEach((map) => map.set(event.id, event));
    return turns.filter((turn) => turn != null);
  }

  /** A new connection sends the queue again, without what has left it. Returns the turns that had items. */
  restart() {
    return [...this.items.values()].flatMap((item) => this.take({ ...item, status: "gone" }));
  }

  itemsOf(turn) {
    return [...(this.#byTurn.get(turn)?.values() ?? [])].filter((event) => event.type === "item");
  }

  /** An item of a turn that is being spoken has only its words. */
  itemAt({ turn, start, end }, words) {
    return this.itemsOf(turn).find((item) => (item.start == null ? words.includes(item.text) : item.start < end && start < item.end));
  }

  correctors(turn) {
    const standing = [...(this.#byTurn.get(turn)?.values() ?? [])].filter((event) => event.corrects && !event.undone);
    return [...new Set(standing.map((action) => action.author))];
  }

  /** The newest first. */
  history() {
    return [...this.actions.values()].sort((a, b) => b.at - a.at);
  }
}
