// The turns in order of number, drawn once a frame, with the newest kept in view until the reader scrolls back.

import { drawTurn, emptyTurn } from "./turn.js";

// Turns further back are laid out only when they come into view.
const RECENT_TURNS = 40;
const AT_END_PIXELS = 24;

const page = document.documentElement;

export class Transcript {
  #list;
  #button;
  #debate;
  #articles = new Map();
  #changed = new Set();
  #lastTop = 0;

  constructor(list, button, debate) {
    [this.#list, this.#button, this.#debate] = [list, button, debate];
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

  #draw() {
    for (const number of [...this.#changed].sort((a, b) => a - b)) {
      const turn = this.#debate.turn(number);
      if (turn) {
        drawTurn(this.#articles.get(number) ?? this.#insert(number), turn);
      } else {
        this.#articles.get(number)?.remove();
        this.#articles.delete(number);
      }
    }
    this.#changed.clear();
    this.#keepUp();
  }

  #insert(number) {
    let before = this.#list.lastElementChild;
    while (before && Number(before.dataset.turn) > number) before = before.previousElementSibling;
    const article = emptyTurn(number);
    if (before) before.after(article);
    else this.#list.prepend(article);
    this.#articles.set(number, article);

    let distant = article;
    for (let back = 0; distant && back < RECENT_TURNS; back++) distant = distant.previousElementSibling;
    distant?.classList.add("distant");
    return article;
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
