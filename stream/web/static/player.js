// Plays the recording from a moment of the debate: the server's file, a link, or a file on this computer.

import { byId } from "./element.js";
import { CALENDAR_SECONDS, clock } from "./places.js";
import { address } from "./server.js";

const YOUTUBE = /(^|\.)(youtube\.com|youtu\.be)$/;
const VIMEO = /(^|\.)vimeo\.com$/;

function linkTo(link, seconds) {
  const url = new URL(link);
  if (YOUTUBE.test(url.hostname)) url.searchParams.set("t", `${Math.floor(seconds)}s`);
  else url.hash = VIMEO.test(url.hostname) ? `t=${Math.floor(seconds)}s` : `t=${seconds}`;
  return url;
}

export class Player {
  #work;
  #debate;
  #chosen = null;
  #time = 0;

  constructor(work, debate) {
    [this.#work, this.#debate] = [work, debate];
    byId("recording-file").addEventListener("change", ({ target }) => {
      if (!target.files.length) return;
      if (this.#chosen) URL.revokeObjectURL(this.#chosen);
      this.#chosen = URL.createObjectURL(target.files[0]);
      this.play(this.#time);
    });
    byId("video").addEventListener("error", () => (byId("unplayable").textContent = "That recording cannot be played here."));
    byId("video").addEventListener("loadedmetadata", ({ target }) => target.classList.toggle("sound", !target.videoHeight));
    byId("stop").addEventListener("click", () => (byId("video").pause(), (byId("player").hidden = true)));
  }

  get open() {
    return !byId("player").hidden;
  }

  play(time) {
    if (time == null) return;
    this.#time = time;
    const [video, { recording, debate }] = [byId("video"), this.#work.desk];
    const zero = time >= CALENDAR_SECONDS ? this.#debate.finished().find((turn) => turn.start != null).start : 0;
    const seconds = Math.max(time - zero + (recording?.offset ?? 0), 0);
    const outside = recording?.link && URL.canParse(recording.link) ? linkTo(recording.link, seconds) : null;
    // Those sites play only in their own pages.
    if (!this.#chosen && outside && [YOUTUBE, VIMEO].some((site) => site.test(outside.hostname))) {
      return open(outside, "_blank", "noreferrer");
    }
    const served = recording && !byId("events") ? address(`debates/${encodeURIComponent(debate)}/recording`).href : "";
    const source = this.#chosen ?? (recording?.link || served);
    Object.assign(byId("outside"), { hidden: !outside, href: outside ?? "", textContent: `Open the link at ${clock(seconds)}` });
    byId("unplayable").textContent = source ? "" : "Choose the recording’s file. It stays on this computer.";
    byId("player").hidden = false;
    video.hidden = !source;
    if (!source) return;
    if (video.getAttribute("src") !== source || video.error) video.src = source;
    video.currentTime = seconds;
    video.play().catch(() => {}); // the error event tells of it
  }
}
