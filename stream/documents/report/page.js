// The page reads in full without this. It lights up one paragraph's relations, and filters by tag.
const graph = document.getElementById("graph");
const nodes = new Map([...graph.querySelectorAll(".node")].map((node) => [node.dataset.number, node]));
let lit = [];
let chosen = null;

function point(number) {
  for (const element of lit) element.classList.remove("lit");
  lit = [];
  graph.classList.toggle("pointing", nodes.has(number));
  if (!nodes.has(number)) return;
  for (const arc of graph.querySelectorAll(`[data-from="${number}"], [data-to="${number}"]`)) {
    lit.push(arc, nodes.get(arc.dataset.from), nodes.get(arc.dataset.to));
  }
  lit.push(nodes.get(number));
  for (const element of lit) element.classList.add("lit");
}

function reveal(node) {
  const [inner, outer] = [node.getBoundingClientRect(), graph.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) graph.scrollTop += inner.top - outer.top - outer.height / 2;
}

function choose(code) {
  chosen = code;
  for (const tag of document.querySelectorAll(".tag")) {
    tag.classList.toggle("chosen", tag.dataset.tag === code);
    if (tag.matches("button")) tag.ariaPressed = tag.dataset.tag === code;
  }
  for (const article of document.querySelectorAll("article")) {
    article.hidden = code !== null && !article.querySelector(".chosen");
    nodes.get(article.dataset.number).classList.toggle("filtered", article.hidden);
  }
}

for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const holder = target.closest("[data-number]");
    point(holder?.dataset.number);
    if (holder?.matches("article")) reveal(nodes.get(holder.dataset.number));
  });
}

document.addEventListener("click", ({ target }) => {
  const code = target.closest("button.tag")?.dataset.tag;
  if (code !== undefined) choose(code === chosen ? null : code);
  // A link may lead to a paragraph that the filter hides.
  const link = target.closest("a")?.getAttribute("href");
  if (link && document.querySelector(link).hidden) choose(null);
});
