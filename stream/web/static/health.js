// The feed's health, and the banner that tells of anything wrong.

import { byId, element, link } from "./element.js";
import { clock } from "./places.js";
import { pageOf } from "./server.js";

const FEEDS = { live: "Captions live", silent: "Captions stopped", idle: "", unreachable: "Kafka is away" };

export function drawHealth({ health, desk }) {
  byId("feed").textContent = FEEDS[health?.feed] ?? "";
  byId("feed").dataset.state = health?.feed;
  const moved = desk.replaced_by && ["The desk’s work has moved to ", link(pageOf(desk.replaced_by), "", desk.replaced_by), "."];
  const alarms = [
    health?.feed === "silent" && [`No captions since ${clock(health.heard)}. Check the feed.`],
    health?.feed === "unreachable" && ["The server cannot reach Kafka. Nothing new will show until it can."],
    health?.lagging && ["The tags are lagging behind the speech. Nothing is lost, and they will follow."],
    moved,
  ].filter(Boolean).map((parts) => element("p", "", ...parts));
  // A screen reader would announce the same words again.
  if (alarms.map((alarm) => alarm.textContent).join("") !== byId("banner").textContent) byId("banner").replaceChildren(...alarms);
}
