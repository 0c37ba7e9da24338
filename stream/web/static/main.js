// Chooses the debate, and joins the server, the state and the page.

import { offerConfidence } from "./confidence.js";
import { Debate } from "./debate.js";
import { byId } from "./element.js";
import { Panel } from "./panel.js";
import { Resolution } from "./resolution.js";
import { listen, pollDebates } from "./server.js";
import { Transcript } from "./transcript.js";

const DEBATE_ID = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,127}$/u;
const STATES = { connected: "Connected", lost: "Reconnecting", refused: "Not connected" };

const query = new URLSearchParams(location.search);
const picker = byId("debates");
let chosen = query.get("debate");

function report(state) {
  if (byId("connection").dataset.state === state) return;
  byId("connection").dataset.state = state;
  byId("connection").textContent = STATES[state];
}

function refuse(reason) {
  report("refused");
  byId("empty").hidden = true;
  byId("refusal").textContent = reason;
  byId("refusal").hidden = false;
}

function show(id) {
  document.title = `${id} · Hustings`;
  byId("command").textContent = `hustings replay FILE --debate ${id}`;
  const debate = new Debate();
  const resolution = new Resolution();
  const transcript = new Transcript(byId("turns"), byId("follow"), debate, resolution);
  const panel = new Panel(resolution, transcript);
  offerConfidence(query, (least) => {
    debate.least = least;
    transcript.allChanged();
  });
  listen(id, {
    opened() {
      debate.restart().forEach((number) => transcript.changed(number));
      report("connected");
    },
    event(event) {
      if (debate.take(event)) transcript.changed(event.turn);
      if (!resolution.take(event)) return;
      panel.changed(event);
      if (event.turn != null) transcript.changed(event.turn);
    },
    closed: () => report("lost"),
  });
}

function offer(ids) {
  const all = !chosen || ids.includes(chosen) ? ids : [chosen, ...ids];
  // Replacing the options would close the list under the reader's pointer.
  if (all.join() === [...picker.options].map((option) => option.value).join()) return;
  picker.replaceChildren(...all.map((id) => new Option(id, id, false, id === chosen)));
  picker.hidden = false;
}

picker.addEventListener("change", () => {
  query.set("debate", picker.value);
  location.search = query;
});

const unusable = chosen && !DEBATE_ID.test(chosen);
if (unusable) refuse("That is not a debate id: an id is 1 to 128 letters, digits, “_”, “.” or “-”.");
else if (chosen) show(chosen);

pollDebates({
  listed(ids) {
    if (!chosen && ids.length) show((chosen = ids[0]));
    if (!chosen) report("connected");
    byId("empty").hidden = unusable || ids.includes(chosen);
    offer(ids);
  },
  failed: () => chosen || report("lost"),
  refused: refuse,
});
