// The dialog in which a person types. It stays open, with their words, until the server has taken them.

import { author, send, signAs, tell } from "./acting.js";
import { byId, element } from "./element.js";

const form = byId("editing");
let saving = null;

export function field(label, name, properties = {}, tag = "input") {
  return element("label", "", element("span", "", label), Object.assign(element(tag, ""), { name, autocomplete: "off", ...properties }));
}

/** `save` is given the fields' values, and a function that sends an action. It throws what the person must be told. */
export function ask(heading, fields, save) {
  const signature = author() ? [] : [field("Your name, for the history", "author", { required: true, maxLength: 200 })];
  byId("asked").textContent = heading;
  byId("fields").replaceChildren(...fields, ...signature);
  byId("objection").textContent = "";
  byId("save").disabled = false;
  saving = save;
  if (!byId("editor").open) byId("editor").showModal();
  const first = byId("fields").querySelector("input, textarea, select");
  first?.focus();
  if (first?.tagName === "INPUT" && first.type === "text") first.select();
}

/** For an action with nothing to type. */
export function perform(action) {
  if (author()) send(action).catch((refusal) => tell(refusal.message));
  else ask("Who is working?", [], (_, sending) => sending(action));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [values, save] = [Object.fromEntries(new FormData(form, event.submitter)), saving];
  // The person may have closed this dialog meanwhile, and opened another.
  const here = () => saving === save && byId("editor").open;
  const say = (message) => (here() ? (byId("objection").textContent = message) : tell(message));
  if (values.author) signAs(values.author.trim());
  byId("save").disabled = true;
  try {
    await save(values, (action) => send(action, say));
    if (here()) byId("editor").close();
  } catch (refusal) {
    say(refusal.message);
  }
  if (here()) byId("save").disabled = false;
});

form.addEventListener("keydown", (key) => {
  if (key.key !== "Enter" || key.shiftKey || key.isComposing || key.target.matches("button")) return;
  key.preventDefault();
  byId("save").click();
});

byId("cancel").addEventListener("click", () => byId("editor").close());
