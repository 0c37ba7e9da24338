// The sentences that are most worth checking, each with the reasons.

import { why } from "./card.js";
import { byId, element, link } from "./element.js";
import { hashOf, placeOf, touching, voiceAt, wordsOf } from "./places.js";
import { byline } from "./statements.js";

const AT_A_TIME = 50;
let shown = AT_A_TIME;

export function showFurther() {
  shown += AT_A_TIME;
}

export function drawChecks(turns, filters, notes) {
  const said = (turn, sentence) => {
    const spans = touching(turn.spans, sentence);
    return { speaker: voiceAt(turn, sentence.start).speaker, text: wordsOf(turn, sentence), spans };
  };
  const found = turns.flatMap((turn) => (notes.sentences.get(turn.turn) ?? [])
    .filter((sentence) => sentence.worth > 0 && (!filters.active || filters.passes(said(turn, sentence))))
    .map((sentence) => [sentence, turn]));
  const rows = found.sort(([a], [b]) => b.worth - a.worth).slice(0, shown).map(([sentence, turn]) => {
    const words = link(hashOf(placeOf(sentence.id)), "words", element("q", "", wordsOf(turn, sentence)));
    words.id = sentence.id;
    return element("li", "", byline({ ...sentence, speaker: voiceAt(turn, sentence.start).speaker }, ...why(sentence, turn)), words);
  });
  byId("ranked").replaceChildren(...rows);
  byId("further").hidden = found.length <= shown;
}
