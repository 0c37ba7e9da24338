// The turns in order of number, drawn once a frame, with the newest kept in view until the reader scrolls back.

import { byId, element } from "./element.js";
import { mark, rangeIn, rangeOf } from "./ranges.js";
import { drawTurn, emptyTurn } from "./turn.js";

// The browser skips a block that is out of view, and checks each one in every frame: so there are few.
const BLOCK_TURNS = 25;
const AT_END_PIXELS = 24;
const MOST_MARKED = 1000;

const NOTHING = { speaker: "", text: "", spans: [] };
const page = document.documentElement;

/** Searches from the end, where nearly every turn belongs. */
function placed(node, number, parent) {
  let before = parent.lastElementChild;
  while (before && Number(before.dataset.number) > number) before = before.previousElementSibling;
  node.dataset.number = number;
  return parent.insertBefore(node, before ? before.nextSibling : parent.firstChild);
}

/** The room that a block takes while it is skipped. */
function measure(block) {
  const shown = block.querySelectorAll(":scope > :not([hidden])").length;
  block.hidden = !shown;
  block.style.setProperty("--turns", shown);
}

export class Transcript {
  #list;
  #button;
  #debate;
  #resolution;
  #filters;
  #work;
  #blocks = new Map();
  #articles = new Map();
  #changed = new Set();
  #flagged = new Set();
  #lastTop = 0;

  constructor(list, button, debate, resolution, filters, work) {
    this.#work = work;
    [this.#list, this.#button, this.#debate, this.#resolution, this.#filters] = [list, button, debate, resolution, filters];
    new ResizeObserver(() => this.#keepUp()).observe(list);
    addEventListener("resize", () => this.#keepUp());
    addEventListener("scroll", () => this.#scrolled());
    button.addEventListener("click", () => {
      this.follow(true);
      this.#keepUp();
    });
    this.follow(true);
  }

  changed(number) {
    if (!this.#changed.size) requestAnimationFrame(() => this.#draw());
    this.#changed.add(number);
  }

  allChanged() {
    for (const number of this.#articles.keys()) this.changed(number);
  }

  /** Hides the turns that the filters leave out. Returns the search's matches, each a turn's number and a range. */
  filter(numbers = this.#articles.keys()) {
    const blocks = new Set();
    for (const number of numbers) {
      const article = this.#articles.get(number);
      const hidden = Boolean(article) && this.#filters.active && !this.#filters.passes(this.#debate.turn(number) ?? NOTHING);
      if (article && article.hidden !== hidden) blocks.add(Object.assign(article, { hidden }).parentElement);
    }
    blocks.forEach(measure);
    const shown = this.#filters.active ? this.numbers() : [];
    byId("matching").textContent = this.#filters.active ? `${shown.length} of ${this.#articles.size}` : "";
    const found = this.#filters.pattern ? this.#found(shown) : [];
    mark("found", found.map(([, range]) => range));
    return found;
  }

  /** Where they are very many, from the turns in view on. */
  #found(numbers) {
    const ranges = [];
    const first = numbers.length > MOST_MARKED / 4 ? numbers.indexOf(this.firstInView()) : 0;
    for (const number of numbers.slice(Math.max(first, 0))) {
      const speech = this.speechOf(number);
      for (const { 0: words, index } of speech.textContent.matchAll(this.#filters.pattern)) {
        if (ranges.push([number, rangeIn(speech, index, index + words.length)]) >= MOST_MARKED) return ranges;
      }
    }
    return ranges;
  }

  /** Those of the turns that show, in order. */
  numbers() {
    return [...this.#articles].filter(([, article]) => !article.hidden).map(([number]) => number).sort((a, b) => a - b);
  }

  firstInView() {
    const top = document.querySelector("header").offsetHeight;
    const reaches = (node) => node.getBoundingClientRect().bottom > top + AT_END_PIXELS;
    return Number([...([...this.#list.children].find(reaches)?.children ?? [])].find(reaches)?.dataset.number ?? 0);
  }

  speechOf(number) {
    return this.#articles.get(number)?.querySelector(".speech");
  }

  /** Brings a range of a turn between the header and that height, if it is not there. */
  reveal(number, range, bottom) {
    this.follow(false);
    const top = document.querySelector("header").offsetHeight;
    const inView = () => range.getBoundingClientRect().top >= top && range.getBoundingClientRect().bottom <= bottom;
    if (inView()) return;
    this.visit(number);
    if (!inView()) page.scrollTop += range.getBoundingClientRect().top - top - 2 * AT_END_PIXELS;
  }

  /** Scrolls to a turn, and returns its element. */
  visit(number) {
    this.follow(false);
    const article = this.#articles.get(number);
    if (article?.hidden) this.#filters.clear();
    article?.scrollIntoView();
    return article;
  }

  #draw() {
    for (const number of [...this.#changed].sort((a, b) => a - b)) {
      const turn = this.#debate.turn(number);
      if (turn) {
        drawTurn(this.#articles.get(number) ?? this.#insert(number), turn, this.#resolution, this.#work);
      } else {
        this.#articles.get(number)?.remove();
        this.#articles.delete(number);
      }
    }
    if (this.#filters.active) this.filter(this.#changed);
    if ([...this.#changed].some((number) => this.#flagged.has(number) || this.#work.itemsOf(number).length)) this.#markFlags();
    this.#list.dispatchEvent(new CustomEvent("drawn", { detail: this.#changed }));
    this.#changed.clear();
    this.#keepUp();
  }

  #markFlags() {
    const items = [...this.#work.items.values()].filter((item) => item.status === "open" && item.start != null && this.speechOf(item.turn));
    this.#flagged = new Set(items.map((item) => item.turn));
    mark("flagged", items.map((item) => rangeOf(this.speechOf(item.turn), this.#debate.turn(item.turn), item)));
  }

  #insert(number) {
    const index = Math.floor(number / BLOCK_TURNS);
    if (!this.#blocks.has(index)) {
      this.#blocks.set(index, placed(element("div", "block"), index, this.#list));
    }
    const block = this.#blocks.get(index);
    this.#articles.set(number, placed(emptyTurn(), number, block));
    measure(block);
    return this.#articles.get(number);
  }

  follow(following) {
    page.classList.toggle("following", following);
    this.#button.hidden = following;
  }

  #keepUp() {
    if (!page.classList.contains("following") || !this.#list.offsetParent) return;
    page.scrollTop = page.scrollHeight;
    this.#lastTop = page.scrollTop;
  }

  /** Only a move upwards is the reader's: new speech also leaves the view short of the end. */
  #scrolled() {
    if (!this.#list.offsetParent || byId("card").open) return;
    const left = page.scrollHeight - page.clientHeight - page.scrollTop;
    if (page.scrollTop < this.#lastTop && left > 1) this.follow(false);
    else if (left < AT_END_PIXELS) this.follow(true);
    this.#lastTop = page.scrollTop;
  }
}
