// The dialog in which a cell's claims, or an argument map, are read.

import { byId } from "./element.js";

export function openSheet(heading, ...contents) {
  byId("heading").textContent = heading;
  byId("contents").replaceChildren(...contents);
  if (!byId("sheet").open) byId("sheet").showModal();
}

byId("sheet").addEventListener("click", (click) => {
  if (click.target === byId("sheet") || click.target.closest("a")) byId("sheet").close();
});
