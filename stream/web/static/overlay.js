// For broadcast. It shows only the sentence that a person has put in its address, and none of the model's labels.

import { Debate } from "./debate.js";
import { byId } from "./element.js";
import { Notes } from "./notes.js";
import { placeIn, wordsOf } from "./places.js";
import { listen } from "./server.js";

const [debate, notes] = [new Debate(), new Notes()];

function draw() {
  const place = placeIn(location.hash);
  const sentence = place && notes.sentenceAt(place.turn, place.offset);
  byId("caption").hidden = !sentence;
  if (!sentence) return;
  const turn = debate.turn(sentence.turn);
  byId("who").textContent = turn.speaker;
  byId("words").textContent = `“${wordsOf(turn, sentence)}”`;
}

addEventListener("hashchange", draw);
const chosen = new URLSearchParams(location.search).get("debate");
if (chosen) {
  listen(chosen, {
    opened: () => debate.restart(),
    event(event) {
      debate.take(event);
      if (notes.take(event) && event.kind === "sentence") draw();
    },
    closed() {},
  });
}
