// The least confidence that a span needs in order to show. The address keeps it, so a link shares it.

import { byId, percent } from "./element.js";

const OFFERED = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** Calls `chosen` now, and again at each change. */
export function offerConfidence(query, chosen) {
  const select = byId("confidence");
  const asked = Number(query.get("confidence"));
  const first = asked > 0 && asked <= 1 ? asked : 0;
  for (const least of [...new Set([...OFFERED, first])].filter(Boolean).sort()) {
    select.add(new Option(`≥ ${percent(least)} sure`, least, false, least === first));
  }
  select.addEventListener("change", () => {
    if (Number(select.value)) query.set("confidence", select.value);
    else query.delete("confidence");
    history.replaceState(null, "", `?${query}${location.hash}`);
    chosen(Number(select.value));
  });
  chosen(first);
}
