// An argument as it is quoted: who said it and when, its grounds, its answers, and where it was said before.

import { element, link, percent } from "./element.js";
import { clock, hashOf, placeOf, speakerOf, when } from "./places.js";
import { pageOf } from "./server.js";

/** A click on it plays the recording from there. */
export function moment(time) {
  const node = Object.assign(element("button", "", clock(time)), { type: "button" });
  node.dataset.time = time;
  return node;
}

export function byline(said, ...more) {
  const timed = clock(said.time) && !said.elsewhere;
  return element("p", "byline", element("bdi", "by", speakerOf(said)), timed ? moment(said.time) : element("span", "stance", when(said)), ...more);
}

export function quotation(argument, ...more) {
  const label = element("span", `argument ${argument.label}`, argument.label);
  const words = link(hashOf(placeOf(argument.id)), "words", element("q", "", argument.text));
  return element("div", "said", byline(argument, label, ...more), words);
}

export function relation({ label, confidence }) {
  const node = element("span", `relation ${label}`, label === "support" ? "↑ supports" : "✕ attacks");
  node.title = `The model is ${percent(confidence)} sure that the two are linked`;
  return node;
}

function part(heading, items) {
  return items.length ? [element("h3", "", heading), ...items] : [];
}

function saidBefore({ debate: here, earlier }, debate) {
  if (earlier.debate === here) return [debate.argument(earlier.id)].filter(Boolean).map((each) => quotation(each));
  const words = link(pageOf(earlier.debate) + hashOf(placeOf(earlier.id)), "words", element("q", "", earlier.text));
  return [element("div", "said", byline({ ...earlier, elsewhere: true }, element("span", "stance", `in ${earlier.debate}`)), words)];
}

export function statement(argument, debate, notes) {
  const others = (links, end, label) =>
    links.filter((each) => each.label === label).map((each) => debate.argument(each[end])).filter(Boolean);
  const [to, from, repeat] = [notes.linksTo(argument.id), notes.linksFrom(argument.id), notes.repeats.get(argument.id)];
  const around = [
    ...part("On these grounds", others(to, "source", "support").map((each) => quotation(each))),
    ...part("In support of", others(from, "target", "support").map((each) => quotation(each))),
    ...part("Against", others(from, "target", "attack").map((each) => quotation(each))),
    ...part("Answered by", others(to, "source", "attack").map((each) => quotation(each))),
    ...part("Said before", repeat ? saidBefore(repeat, debate) : []),
  ];
  return element("div", "statement", quotation(argument), ...(around.length ? [element("div", "around", ...around)] : []));
}
