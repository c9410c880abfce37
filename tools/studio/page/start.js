// The page of a folder that has no game yet.

import * as api from "./api.js";
import { tell } from "./dialog.js";
import { byId, capitalised, make, refill, withCode } from "./dom.js";
import { onFileDrop } from "./widgets.js";

/** @import { State } from "./types.js" */

const page = byId("start");
const chooser = byId("start-file", HTMLInputElement);
const note = byId("start-note");

/** @param {() => Promise<{warnings: string[]}>} request */
async function start(request) {
  note.className = "muted";
  note.textContent = "Setting up your game…";
  try {
    const { warnings } = await request();
    if (warnings.length) tell(warnings.join("\n"), { stays: true });
  } catch (error) {
    note.className = "failure";
    note.replaceChildren(...withCode(capitalised(api.explained(error))));
  }
}

/** @param {File} file */
const fromSheet = (file) =>
  start(() => api.startFromSheet(file, byId("start-look", HTMLSelectElement).value));

byId("start-choose").onclick = () => chooser.click();
chooser.onchange = () => {
  if (chooser.files?.[0]) fromSheet(chooser.files[0]);
  chooser.value = "";
};
onFileDrop(page, fromSheet);

/** @param {State} state */
export function showStart({ offers, folder }) {
  const wasHidden = page.hidden;
  page.hidden = !offers.length;
  document.body.classList.toggle("starting", !page.hidden);
  if (page.hidden || !wasHidden) return;
  byId("start-folder").textContent = folder;
  const tiles = offers.map(({ name, title, summary }) =>
    make(
      "button",
      { id: `start-${name}`, className: "offer", onclick: () => start(() => api.startFrom(name)) },
      make("img", { src: api.coverUrl(name), alt: "" }),
      make("strong", {}, title),
      make("span", { className: "muted" }, summary),
    ),
  );
  refill(byId("offers"), tiles);
}
