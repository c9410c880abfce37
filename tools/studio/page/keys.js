// Keyboard shortcuts. Each presses a button that is on the page.

import { byId } from "./dom.js";

/** The first of a key's buttons that is on screen is pressed. @type {Record<string, string[]>} */
const BUTTONS = {
  Escape: ["hide-problems", "back"],
  ArrowLeft: ["previous"],
  ArrowRight: ["next"],
  "+": ["zoom-in"],
  "=": ["zoom-in"],
  "-": ["zoom-out"],
  0: ["zoom-fit"],
  b: ["bounds"],
  f: ["follow"],
  t: ["turn"],
  p: ["status"],
};

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof Element && event.target.matches("input, select")) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("query").focus();
    return byId("query", HTMLInputElement).select();
  }
  // While the card is zoomed, the arrows pan it.
  if (event.key.startsWith("Arrow") && document.querySelector("#stage:focus .zoomed")) return;
  const buttons = (BUTTONS[event.key] ?? []).map((id) => byId(id));
  buttons.find((button) => button.offsetParent)?.click();
});
