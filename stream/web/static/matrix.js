// Who argues what: speakers against the entities that their arguments name.

import { byId, counted, element, kept } from "./element.js";
import { speakerOf } from "./places.js";
import { openSheet } from "./sheet.js";
import { statement } from "./statements.js";

const MOST_SPEAKERS = 8;
const MOST_ENTITIES = 60;
// A cell's first so many are shown. The filters reach the rest.
const MOST_READ = 200;

const isClaim = (argument) => argument.label === "claim";

/** For each referent, for each speaker, the arguments that name it. */
function tally(turns, debate, notes) {
  const rows = new Map();
  for (const turn of turns) {
    const held = new Map(debate.arguments(turn.turn).map((argument) => [argument.id, argument]));
    for (const entity of turn.spans.filter((span) => held.has(span.argument))) {
      const [known, argument] = [notes.referentOf(entity), held.get(entity.argument)];
      if (known) kept(kept(rows, known, () => new Map()), speakerOf(argument), () => new Set()).add(argument);
    }
  }
  return rows;
}

function cell(known, speaker, all, most, debate, notes) {
  if (!all.length) return element("td", "");
  const claims = all.filter(isClaim);
  const premises = all.filter((argument) => !isClaim(argument));
  const heading = `${speaker} on ${known.name}: ${counted(claims.length, "claim")}, ${counted(premises.length, "premise")}`;
  const button = element("button", "", element("strong", "", String(claims.length)), premises.length ? ` +${premises.length}` : "");
  Object.assign(button, { type: "button", ariaLabel: heading, id: `${known.referent} ${speaker}` });
  button.style.setProperty("--share", claims.length / most);
  button.addEventListener("click", () => {
    const read = [...claims, ...premises].slice(0, MOST_READ).map((argument) => statement(argument, debate, notes));
    openSheet(heading, ...read, ...(all.length > MOST_READ ? [element("p", "caveat", `The first ${MOST_READ} are shown.`)] : []));
  });
  return element("td", "", button);
}

export function drawMatrix(turns, only, debate, notes) {
  const size = (cells) => [...cells.values()].reduce((sum, all) => sum + all.size, 0);
  const every = [...tally(turns, debate, notes)].filter(([{ referent, label }]) => (only ? referent === only : label !== "date"));
  const rows = every.sort((a, b) => size(b[1]) - size(a[1])).slice(0, MOST_ENTITIES);
  const totals = new Map();
  for (const [speaker, all] of rows.flatMap(([, cells]) => [...cells])) totals.set(speaker, (totals.get(speaker) ?? 0) + all.size);
  const speakers = [...totals.keys()].sort((a, b) => totals.get(b) - totals.get(a)).slice(0, MOST_SPEAKERS);
  const most = Math.max(1, ...rows.flatMap(([, cells]) => [...cells.values()].map((all) => [...all].filter(isClaim).length)));
  const heading = (scope, ...contents) => Object.assign(element("th", "", ...contents), { scope });
  const row = ([known, cells]) => element("tr", "",
    heading("row", element("bdi", "", known.name), element("small", "", known.speaker ? "speaker" : known.label)),
    ...speakers.map((speaker) => cell(known, speaker, [...(cells.get(speaker) ?? [])], most, debate, notes)),
  );
  const cut = every.length > rows.length || totals.size > speakers.length;
  const caption = !rows.length ? "No argument names an entity yet." : cut ? "The commonest are shown. The filters reach the rest." : "";
  byId("matrix").replaceChildren(
    element("caption", "caveat", caption),
    element("thead", "", element("tr", "", element("td", ""), ...speakers.map((speaker) => heading("col", speaker)))),
    element("tbody", "", ...rows.map(row)),
  );
}
