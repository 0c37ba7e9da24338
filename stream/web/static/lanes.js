// The timeline: a lane for each speaker, with how much they said and claimed in each stretch of the debate.

import { byId, counted, element, kept, link, percent } from "./element.js";
import { clock, hashOf, speakerOf, voiceAt } from "./places.js";

const STRETCHES = 60;
const MOST_LANES = 8;
const CHARACTERS_A_SECOND = 17;

/** When each turn begins and ends: by its clock where that runs forwards, and else by the pace of speech. */
function timed(turns) {
  const zero = turns[0].start ?? 0;
  let [begun, spoken] = [0, 0];
  const begins = turns.map((turn) => {
    begun = turn.start != null && turn.start - zero >= begun ? turn.start - zero : begun + spoken;
    spoken = turn.text.length / CHARACTERS_A_SECOND;
    return begun;
  });
  return turns.map((turn, at) => {
    const length = Math.min(turn.text.length / CHARACTERS_A_SECOND * 2, (begins[at + 1] ?? begins[at] + spoken) - begins[at]);
    return { turn, begins: begins[at], length };
  });
}

function tally(spoken, width) {
  const lanes = new Map();
  for (const { turn, begins, length } of spoken) {
    const count = (offset, name, amount) => {
      const lane = kept(lanes, speakerOf(voiceAt(turn, offset)), () => ({ talk: 0, claims: 0, stretches: new Map() }));
      const number = Math.min(Math.floor((begins + (length * offset) / turn.text.length) / width), STRETCHES - 1);
      kept(lane.stretches, number, () => ({ talk: 0, claims: 0, turn: turn.turn, offset }))[name] += amount;
      lane[name] += amount;
    };
    turn.voices.forEach(({ start }, at) => {
      const end = turn.voices[at + 1]?.start ?? turn.text.length;
      for (let offset = start; offset < end; offset += 40) count(offset, "talk", Math.min(40, end - offset));
    });
    for (const claim of turn.spans.filter((span) => span.label === "claim")) count(claim.start, "claims", 1);
  }
  return lanes;
}

/** The clock comes from all the turns, so that a filter moves nothing. */
export function drawLanes(turns, passes) {
  if (!turns.length) return byId("lanes").replaceChildren();
  const spoken = timed(turns);
  const whole = spoken.at(-1).begins + spoken.at(-1).length || 1;
  const lanes = [...tally(spoken.filter(({ turn }) => passes(turn)), whole / STRETCHES)].sort((a, b) => b[1].talk - a[1].talk);
  const talk = turns.reduce((sum, turn) => sum + turn.text.length, 0);
  const stretches = lanes.flatMap(([, lane]) => [...lane.stretches.values()]);
  const most = (name) => stretches.reduce((highest, stretch) => Math.max(highest, stretch[name]), 1);
  const scale = { talk: most("talk"), claims: most("claims") };
  const at = (share) => (turns[0].start == null ? "≈ " : "") + clock((turns[0].start ?? 0) + share * whole);
  const bar = ([number, stretch]) => {
    const node = Object.assign(link(hashOf(stretch), ""), { tabIndex: -1, title: `${at(number / STRETCHES)}: ${counted(stretch.claims, "claim")}` });
    node.style.gridColumn = number + 1;
    for (const name in scale) node.style.setProperty(`--${name}`, stretch[name] / scale[name]);
    return node;
  };
  byId("lanes").replaceChildren(
    ...lanes.slice(0, MOST_LANES).flatMap(([speaker, lane]) => [
      element("p", "", element("bdi", "by", speaker), element("small", "", `${percent(lane.talk / talk)} of talk, ${counted(lane.claims, "claim")}`)),
      element("div", "lane", ...[...lane.stretches].map(bar)),
    ]),
    element("div", "axis", ...[0, 0.25, 0.5, 0.75, 1].map((share) => element("span", "", at(share)))),
  );
}
