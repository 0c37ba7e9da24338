// The argument map of a turn, or of its exchange: each argument stands under the one that it supports or attacks.

import { counted, element } from "./element.js";
import { placeOf, speakerOf } from "./places.js";
import { openSheet } from "./sheet.js";
import { quotation, relation } from "./statements.js";

/** The turn, the last before it in which someone else argued, and those that it has a link with. */
function exchangeOf(turn, debate, notes) {
  const links = debate.arguments(turn.turn).flatMap(({ id }) => [...notes.linksFrom(id), ...notes.linksTo(id)]);
  const linked = links.flatMap(({ source, target }) => [placeOf(source).turn, placeOf(target).turn]);
  const before = [1, 2, 3].map((back) => turn.turn - back);
  const answered = before.find((number) => debate.arguments(number).some(({ speaker }) => speaker !== turn.speaker));
  return [...new Set([turn.turn, answered ?? turn.turn, ...linked])].sort((a, b) => a - b);
}

/** What was answered comes first, and what has no link is folded away. */
function forest(numbers, debate, notes) {
  const all = new Map(numbers.flatMap((number) => debate.arguments(number)).map((each) => [each.id, each]));
  // One that has two links stands under the argument of the other turn, which is what an exchange is read for.
  const parent = ({ id }) => notes.linksFrom(id).filter(({ target }) => all.has(target))
    .sort((a, b) => placeOf(a.target).turn - placeOf(b.target).turn)[0];
  const under = Map.groupBy(all.values(), (argument) => parent(argument)?.target);
  const branches = (these) => element("ul", "map", ...these.map((argument) => {
    const own = parent(argument);
    const below = under.has(argument.id) ? [branches(under.get(argument.id))] : [];
    return element("li", own?.label ?? "root", quotation(argument, ...(own ? [relation(own)] : [])), ...below);
  }));
  const answered = ({ id, turn }) => (under.get(id) ?? []).some((each) => each.turn !== turn || answered(each));
  const { linked = [], loose = [] } = Object.groupBy(under.get(undefined) ?? [], ({ id }) => (under.has(id) ? "linked" : "loose"));
  const rest = element("details", "more", element("summary", "", `${counted(loose.length, "argument")} with no link`), branches(loose));
  return [branches(linked.sort((a, b) => answered(b) - answered(a))), Object.assign(rest, { hidden: !loose.length, open: !linked.length })];
}

export function openMap(number, debate, notes) {
  const turn = debate.turn(number);
  const whole = Object.assign(element("input", ""), { type: "checkbox" });
  const drawn = element("div", "", ...forest([number], debate, notes));
  whole.addEventListener("change", () => {
    drawn.replaceChildren(...forest(whole.checked ? exchangeOf(turn, debate, notes) : [number], debate, notes));
  });
  openSheet(`Argument map: ${speakerOf(turn)}, turn ${number}`, element("label", "", whole, " The whole exchange"), drawn);
}
