// For broadcast. It shows only the words that a person has approved, as they read then, and none of the model's labels.

import { byId } from "./element.js";
import { listen } from "./server.js";

function draw(approved) {
  byId("caption").hidden = !approved;
  if (!approved) return;
  byId("who").textContent = approved.speaker;
  byId("words").textContent = `“${approved.text}”`;
  byId("rating").textContent = approved.rating;
}

function follow(debate) {
  const stop = listen(debate, {
    opened() {},
    event(event) {
      if (event.type !== "desk") return;
      if (event.replaced_by) (stop(), follow(event.replaced_by));
      else draw(event.on_air);
    },
    closed() {},
    refused: () => draw(null),
  });
}

const chosen = new URLSearchParams(location.search).get("debate");
if (chosen) follow(chosen);
