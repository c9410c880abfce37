// Keyboard shortcuts. Each works a control that is on the page.

import { byId } from "./dom.js";
import { pending } from "./edit/pending.js";
import { go, session } from "./edit/session.js";
import { nudgeLight } from "./light.js";
import { view } from "./view.js";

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
  n: ["card-new", "add-card"],
  1: ["mode-card"],
  2: ["mode-layout"],
  3: ["mode-try"],
};

const LIGHT_STEP = 4;

/** @type {Record<string, () => void>} */
const ACTIONS = {
  "/": () => enter("query"),
  m: () => {
    if (view.get("card")) view.set({ mode: "try" });
    enter("modification");
  },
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

/** Ctrl+S saves, and Ctrl+Z undoes: the deck while that is in view, and else the game's files. @param {KeyboardEvent} event */
function onShortcut(event) {
  const key = event.key.toLowerCase();
  const isDeck = Boolean(byId("deck").offsetParent) && !view.get("card") && !view.get("table");
  const focus = event.target instanceof HTMLElement ? event.target : document.body;
  // A box with words in it that are not saved has an undo of its own.
  const isSaved =
    focus.closest(".control") &&
    !focus.closest('[data-state="typing"]') &&
    !pending.changes().length;
  const isTyping = focus.matches("textarea, input[type=text], input[type=number]") && !isSaved;
  if (key === "s") {
    // The deck's name counts once its box is left.
    if (isDeck) focus.blur();
    if (isDeck) byId("deck-save").click();
    else pending.commit();
    focus.focus();
  } else if (!["z", "y"].includes(key) || isTyping) return;
  else if (isDeck) byId(key === "y" || event.shiftKey ? "deck-redo" : "deck-undo").click();
  else if (session.canWrite) {
    pending.commit();
    go(key === "y" || event.shiftKey ? "redo" : "undo");
  }
  event.preventDefault();
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || byId("dialog", HTMLDialogElement).open) return;
  if (event.ctrlKey || event.metaKey) return onShortcut(event);
  const focus = event.target instanceof Element ? event.target : document.body;
  // A menu and a slider have a use for letters and arrows, but for neither of these.
  const isFree =
    event.key === "Escape" || (event.key === "/" && !focus.matches("textarea, input[type=text]"));
  if (focus.matches("input, select, textarea") && !isFree) return;
  if (Object.hasOwn(ACTIONS, event.key)) {
    event.preventDefault();
    return ACTIONS[event.key]();
  }
  // While the card is zoomed, the arrows pan it.
  if (event.key.startsWith("Arrow") && document.querySelector("#stage:focus .zoomed")) return;
  const buttons = (BUTTONS[event.key] ?? []).map((id) => byId(id));
  const button = buttons.find((one) => one.offsetParent && !one.closest("[inert]"));
  if (button) event.preventDefault();
  button?.click();
});
