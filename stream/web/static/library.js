// The list of debates, the form that uploads one, and the links that export one.

import { byId, element, link } from "./element.js";
import { address, pageOf } from "./server.js";

const FORMATS = {
  html: "A report that opens in any browser, with no server",
  csv: "For a spreadsheet: every sentence and every span",
  vtt: "Captions, with their tags",
  jsonl: "A JSON line a turn, with all the analysis",
  inline: "Text with the JAET paper’s tags",
  conll: "A token a line, with BIO labels",
  brat: "Text, spans and links for brat",
  aif: "The argument graph, for OVA",
  docbin: "For spaCy",
  queue: "The desk’s queue, for a spreadsheet",
  claimreview: "Finished checks, as ClaimReview",
  training: "Corrected turns, for hustings train",
};

let drawn = "";

export function drawLibrary(entries) {
  if (drawn === (drawn = JSON.stringify(entries))) return;
  const row = ({ debate, created, live }) => element("li", "",
    link(pageOf(debate), "", debate),
    ...(live ? [element("strong", "live", "● Live")] : []),
    element("span", "", new Date(created * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })),
  );
  byId("listed").replaceChildren(...entries.toSorted((a, b) => b.live - a.live).map(row));
}

export function offerExports(debate) {
  byId("formats").replaceChildren(...Object.entries(FORMATS).map(([format, use]) => {
    const file = link(address(`debates/${encodeURIComponent(debate)}/export`, { format }), "", format);
    return element("li", "", file, element("span", "", use));
  }));
}

export function acceptUploads() {
  byId("upload").addEventListener("submit", async (event) => {
    event.preventDefault();
    const [file] = byId("file").files;
    byId("outcome").textContent = "Reading it…";
    try {
      const target = address("transcripts", { name: file.name, speed: byId("speed").value });
      const response = await fetch(target, { method: "POST", body: file });
      if (response.ok) location.assign(pageOf((await response.json()).debate));
      else byId("outcome").textContent = await response.text();
    } catch {
      byId("outcome").textContent = "The server did not take the file: it may be down, or the file too large.";
    }
  });
}
