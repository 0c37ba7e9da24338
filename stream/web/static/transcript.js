// The turns in order of number, drawn once a frame, with the newest kept in view until the reader scrolls back.

import { element } from "./element.js";
import { drawTurn, emptyTurn } from "./turn.js";

// The browser skips a block that is out of view, and checks each one in every frame: so there are few.
const BLOCK_TURNS = 25;
const AT_END_PIXELS = 24;

const page = document.documentElement;

/** Searches from the end, where nearly every turn belongs. */
function placed(node, number, parent) {
  let before = parent.lastElementChild;
  while (before && Number(before.dataset.number) > number) before = before.previousElementSibling;
  node.dataset.number = number;
  return parent.insertBefore(node, before ? before.nextSibling : parent.firstChild);
}

export class Transcript {
  #list;
  #button;
  #debate;
  #resolution;
  #blocks = new Map();
  #articles = new Map();
  #changed = new Set();
  #lastTop = 0;

  constructor(list, button, debate, resolution) {
    [this.#list, this.#button, this.#debate, this.#resolution] = [list, button, debate, resolution];
    new ResizeObserver(() => this.#keepUp()).observe(list);
    addEventListener("resize", () => this.#keepUp());
    addEventListener("scroll", () => this.#scrolled());
    button.addEventListener("click", () => {
      this.#follow(true);
      this.#keepUp();
    });
    this.#follow(true);
  }

  changed(number) {
    if (!this.#changed.size) requestAnimationFrame(() => this.#draw());
    this.#changed.add(number);
  }

  allChanged() {
    for (const number of this.#articles.keys()) this.changed(number);
  }

  /** Scrolls to a turn, and returns its element. */
  visit(number) {
    this.#follow(false);
    const article = this.#articles.get(number);
    article?.scrollIntoView();
    return article;
  }

  #draw() {
    for (const number of [...this.#changed].sort((a, b) => a - b)) {
      const turn = this.#debate.turn(number);
      if (turn) {
        drawTurn(this.#articles.get(number) ?? this.#insert(number), turn, this.#resolution);
      } else {
        this.#articles.get(number)?.remove();
        this.#articles.delete(number);
      }
    }
    this.#changed.clear();
    this.#keepUp();
  }

  #insert(number) {
    const index = Math.floor(number / BLOCK_TURNS);
    if (!this.#blocks.has(index)) {
      this.#blocks.set(index, placed(element("div", "block"), index, this.#list));
    }
    const block = this.#blocks.get(index);
    this.#articles.set(number, placed(emptyTurn(), number, block));
    block.style.setProperty("--turns", block.childElementCount);
    return this.#articles.get(number);
  }

  #follow(following) {
    page.classList.toggle("following", following);
    this.#button.hidden = following;
  }

  #keepUp() {
    if (!page.classList.contains("following")) return;
    page.scrollTop = page.scrollHeight;
    this.#lastTop = page.scrollTop;
  }

  /** Only a move upwards is the reader's: new speech also leaves the view short of the end. */
  #scrolled() {
    const left = page.scrollHeight - page.clientHeight - page.scrollTop;
    if (page.scrollTop < this.#lastTop && left > 1) this.#follow(false);
    else if (left < AT_END_PIXELS) this.#follow(true);
    this.#lastTop = page.scrollTop;
  }
}
