// Chooses the debate, and joins the server to the page. A report has its events in it, and no server.

import { allowWriting } from "./acting.js";
import { Desk } from "./desk.js";
import { byId, element } from "./element.js";
import { acceptUploads, drawLibrary, offerExports } from "./library.js";
import { access, addressToShare, listen, pageOf, pollDebates } from "./server.js";
import { showView } from "./views.js";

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
  offerExports(id);
  const desk = new Desk(query);
  listen(id, {
    opened: () => (desk.restart(), report("connected")),
    event: (event) => desk.take(event),
    closed: () => report("lost"),
    refused(reason) {
      refuse(`The server says: ${reason}.`);
      document.documentElement.classList.add("gone");
    },
  });
  access().then(({ write, read_token: token }) => {
    if (write) allowWriting(id);
    Object.assign(byId("overlay"), { hidden: false, href: addressToShare(id, "overlay", token ? { token } : {}) });
  });
}

function offer(ids) {
  const all = !chosen || ids.includes(chosen) ? ids : [chosen, ...ids];
  // Replacing the options would close the list under the reader's pointer.
  if (all.join() === [...picker.options].map((option) => option.value).join()) return;
  picker.replaceChildren(...all.map((id) => new Option(id, id, false, id === chosen)));
  picker.hidden = false;
}

function serve() {
  picker.addEventListener("change", () => location.assign(pageOf(picker.value)));
  acceptUploads();
  const unusable = chosen && !DEBATE_ID.test(chosen);
  if (unusable) refuse("That is not a debate id: an id is 1 to 128 letters, digits, “_”, “.” or “-”.");
  else if (chosen) show(chosen);
  pollDebates({
    listed(entries) {
      const ids = entries.map((entry) => entry.debate);
      if (!chosen && ids.length) show((chosen = ids[0]));
      if (!chosen) report("connected");
      byId("empty").hidden = !byId("refusal").hidden || ids.includes(chosen);
      offer(ids);
      drawLibrary(entries);
    },
    failed: () => chosen || report("lost"),
    refused: refuse,
  });
}

function read(stored) {
  document.documentElement.classList.add("report");
  byId("connection").replaceWith(element("p", "named", stored.dataset.debate));
  const desk = new Desk(query);
  desk.transcript.follow(false);
  JSON.parse(stored.textContent).forEach((event) => desk.take(event));
}

addEventListener("hashchange", () => showView(location.hash.slice(1) || "transcript"));
if (byId("events")) read(byId("events"));
else serve();
showView(location.hash.slice(1));
