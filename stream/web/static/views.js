// Which view shows. Each keeps its place on the page.

import { byId } from "./element.js";

const page = document.documentElement;
const tabs = [...document.querySelectorAll("nav a")];
const tops = new Map();

export const currentView = () => page.dataset.view;

/** Returns whether there is such a view. */
export function showView(name) {
  if (!tabs.some((tab) => tab.hash === `#${name}`)) return false;
  if (name === currentView()) return true;
  tops.set(currentView(), page.scrollTop);
  page.dataset.view = name;
  for (const tab of tabs) {
    tab.ariaCurrent = tab.hash === `#${name}` ? "page" : null;
    byId(`${tab.hash.slice(1)}-view`).hidden = !tab.ariaCurrent;
  }
  byId("card").close();
  page.scrollTop = tops.get(name) ?? 0;
  dispatchEvent(new Event("viewchange"));
  return true;
}
