// An argument as it is quoted: who said it and when, its grounds, its answers, and where it was said before.

import { element, link, percent } from "./element.js";
import { hashOf, placeOf, speakerOf, when } from "./places.js";
import { pageOf } from "./server.js";

export function byline(said, ...more) {
  return element("p", "byline", element("bdi", "by", speakerOf(said)), element("span", "stance", when(said)), ...more);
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

function saidBefore({ debate: here, earlier }) {
  const elsewhere = earlier.debate === here ? [] : [element("span", "stance", `in ${earlier.debate}`)];
  const address = (elsewhere.length ? pageOf(earlier.debate) : "") + hashOf(placeOf(earlier.id));
  return element("div", "said", byline(earlier, ...elsewhere), link(address, "words", element("q", "", earlier.text)));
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
    ...part("Said before", repeat ? [saidBefore(repeat)] : []),
  ];
  return element("div", "statement", quotation(argument), ...(around.length ? [element("div", "around", ...around)] : []));
}
