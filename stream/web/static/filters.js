// Search, and the filters by speaker, label and entity.

import { byId } from "./element.js";
import { LABELS, speakerOf } from "./places.js";

const MOST_ENTITIES = 300;

/** Leaves the list alone while it may be open under the reader's pointer. The chosen option always stays. */
function offer(select, options) {
  const chosen = select.selectedIndex > 0 && !options.some(([, value]) => value === select.value);
  if (document.activeElement === select && select.options.length > 1) return;
  const kept = [select.options[0], ...(chosen ? select.selectedOptions : [])];
  select.replaceChildren(...kept, ...options.map(([text, value]) => new Option(text, value, false, value === select.value)));
}

export class Filters {
  /** Finds the words that are searched for, or is null. */
  pattern = null;
  #notes;
  #chosen = { speaker: "", label: "", entity: "" };

  constructor(notes, changed) {
    this.#notes = notes;
    offer(byId("label"), LABELS.map((label) => [label, label]));
    byId("filters").addEventListener("submit", (event) => event.preventDefault());
    byId("filters").addEventListener("input", () => {
      for (const name in this.#chosen) this.#chosen[name] = byId(name).value;
      const typed = byId("search").value.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
      this.pattern = typed ? new RegExp(typed.replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]"), "giu") : null;
      changed();
    });
  }

  get active() {
    return Boolean(this.pattern) || Object.values(this.#chosen).some(Boolean);
  }

  /** The referent that is chosen, if any. */
  get entity() {
    return this.#chosen.entity;
  }

  /** For a turn, or for part of one: its speaker, its words and its spans. */
  passes(said) {
    const { speaker, label, entity } = this.#chosen;
    return (
      (!speaker || (said.voices ?? [said]).some((voice) => speakerOf(voice) === speaker)) &&
      (!label || said.spans.some((span) => span.label === label)) &&
      (!entity || said.spans.some((span) => this.#notes.referentOf(span)?.referent === entity)) &&
      (!this.pattern || said.text.search(this.pattern) >= 0)
    );
  }

  /** Brings the speakers and entities on offer up to date. */
  offerFrom(turns) {
    offer(byId("speaker"), [...new Set(turns.flatMap((turn) => turn.voices.map(speakerOf)))].sort().map((name) => [name, name]));
    const named = turns.flatMap((turn) => turn.spans.map((span) => this.#notes.referentOf(span))).filter(Boolean);
    const commonest = [...Map.groupBy(named, (each) => each)].sort((a, b) => b[1].length - a[1].length);
    const options = commonest.slice(0, MOST_ENTITIES).map(([{ name, referent }, all]) => [`${name} (${all.length})`, referent]);
    offer(byId("entity"), options.sort(([a], [b]) => a.localeCompare(b)));
  }

  clear() {
    for (const name of ["search", ...Object.keys(this.#chosen)]) byId(name).value = "";
    byId("filters").dispatchEvent(new Event("input"));
  }
}
