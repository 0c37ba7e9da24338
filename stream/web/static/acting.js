// Sends this person's actions to the server, in order, each until it is answered.

import { byId } from "./element.js";
import { address } from "./server.js";

const RETRY_MS = 1000;
const SHOWN_MS = 6000;
// A proxy gives these too, while the server is away.
const TRY_AGAIN = [408, 429, 502, 503, 504];

let path = null;
let last = Promise.resolve();
let unsent = 0;
let fading;

export const mayWrite = () => path !== null;
export const author = () => byId("author").value.trim();

export function allowWriting(debate) {
  path = `debates/${encodeURIComponent(debate)}`;
  document.documentElement.classList.add("writing");
  byId("author").value = localStorage.getItem("author") ?? "";
  byId("author").addEventListener("change", () => signAs(author()));
  addEventListener("beforeunload", (event) => unsent && event.preventDefault());
}

export function signAs(name) {
  byId("author").value = name;
  localStorage.setItem("author", name);
}

export function tell(message, lasting = false) {
  clearTimeout(fading);
  byId("told").textContent = message;
  if (!lasting) fading = setTimeout(tell, SHOWN_MS, "", true);
}

/** Rejects with the server's reason. Its id lets it be sent again when no answer came. */
export function send(action, waiting = (message) => tell(message, true)) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  const request = { method: "POST", body: JSON.stringify({ ...action, id, author: author() }) };
  unsent += 1;
  const sent = last.then(() => untilAnswered(request, waiting)).finally(() => (unsent -= 1));
  last = sent.catch(() => {});
  return sent;
}

async function untilAnswered(request, waiting) {
  for (let tries = 0; ; tries += 1) {
    const response = await fetch(address(`${path}/actions`), request).catch(() => null);
    if (response && !TRY_AGAIN.includes(response.status)) {
      if (tries) waiting("");
      return answer(response);
    }
    waiting("Not saved yet: the server is away. Keep this page open, and it will be.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

export async function sendOfficial(file) {
  const target = address(`${path}/official`, { name: file.name, author: author() });
  return answer(await fetch(target, { method: "POST", body: file }));
}

async function answer(response) {
  if (response.ok) return response.json();
  throw new Error(`Not saved: ${await response.text()}.`);
}
