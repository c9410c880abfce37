// Keyboard shortcuts. Each works a control that is on the page.

import { byId } from "./dom.js";
import { nudgeLight } from "./light.js";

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
  d: ["show-deck"],
  u: ["deck-undo"],
  f: ["follow"],
  p: ["status"],
};

const LIGHT_STEP = 4;

/** @type {Record<string, () => void>} */
const ACTIONS = {
  "/": () => enter("query"),
  m: () => enter("modification"),
  t: turn,
  ",": () => nudgeLight(-LIGHT_STEP),
  ".": () => nudgeLight(LIGHT_STEP),
};

/** @param {string} id */
function enter(id) {
  byId(id).focus();
  byId(id, HTMLInputElement).select();
}

/** Shows the next face, and after the last the first. */
function turn() {
  const faces = [...byId("faces").querySelectorAll("button")];
  const shown = faces.findIndex(({ ariaPressed }) => ariaPressed === "true");
  if (byId("faces").offsetParent) faces[(shown + 1) % faces.length].click();
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof Element && event.target.matches("input, select, textarea")) return;
  if (Object.hasOwn(ACTIONS, event.key)) {
    event.preventDefault();
    return ACTIONS[event.key]();
  }
  // While the card is zoomed, the arrows pan it.
  if (event.key.startsWith("Arrow") && document.querySelector("#stage:focus .zoomed")) return;
  const buttons = (BUTTONS[event.key] ?? []).map((id) => byId(id));
  buttons.find((button) => button.offsetParent)?.click();
});
