// A list of words that could finish what is being typed.

import { byId, make } from "../dom.js";

/** @typedef {{label: string, insert: string, note?: string, image?: string}} Suggestion */
/** @typedef {{start: number, suggestions: Suggestion[]}} Offer `start` is where they replace from. */
/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextBox */

const MAX_SHOWN = 8;
const GAP = 4;

const list = byId("completions");
/** @type {(Offer & {box: TextBox, chosen: number}) | null} */
let open = null;

/**
 * Types over a part of a box's text, as the designer would.
 * @param {TextBox} box @param {string} text
 */
export function insert(box, text, start = box.selectionStart ?? 0, end = box.selectionEnd ?? 0) {
  box.focus();
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function close() {
  open?.box.removeAttribute("aria-activedescendant");
  open = null;
  list.hidden = true;
}

/** @param {number} index */
function accept(index) {
  if (!open) return;
  const { box, start, suggestions } = open;
  insert(box, suggestions[index].insert, start);
  close();
}

function show() {
  if (!open) return;
  const { box, suggestions, chosen } = open;
  const options = suggestions.map(({ label, note = "", image }, index) =>
    make(
      "div",
      {
        id: `completion-${index}`,
        role: "option",
        ariaSelected: String(index === chosen),
        onclick: () => accept(index),
      },
      ...(image ? [make("img", { src: image, alt: "" })] : []),
      make("span", {}, label),
      make("span", { className: "muted" }, note),
    ),
  );
  list.replaceChildren(...options);
  list.hidden = false;
  box.setAttribute("aria-activedescendant", `completion-${chosen}`);
  const { left, top, bottom, width } = box.getBoundingClientRect();
  const fitsBelow = bottom + list.offsetHeight + GAP < innerHeight;
  list.style.minWidth = `${Math.min(width, 320)}px`;
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - GAP)}px`;
  list.style.top = `${fitsBelow ? bottom + GAP : top - list.offsetHeight - GAP}px`;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!open || event.isComposing) return;
  const count = open.suggestions.length;
  const step = { ArrowDown: 1, ArrowUp: count - 1 }[event.key];
  if (step !== undefined) open.chosen = (open.chosen + step) % count;
  else if (["Enter", "Tab"].includes(event.key)) accept(open.chosen);
  else if (event.key === "Escape") close();
  else return;
  show();
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Offers words in a box. Call it before the box is given any other listener for keys.
 * @param {TextBox} box
 * @param {(before: string) => Promise<Offer | null> | Offer | null} suggest It is given the text before the caret.
 */
export function complete(box, suggest) {
  box.ariaAutoComplete = "list";
  box.addEventListener("keydown", (event) => onKey(/** @type {KeyboardEvent} */ (event)));
  box.addEventListener("blur", close);
  box.addEventListener("input", async () => {
    const { value } = box;
    const before = value.slice(0, box.selectionStart ?? 0);
    // What was offered for an earlier text must not be taken while this is on its way.
    close();
    const offer = await suggest(before);
    if (box.value !== value || document.activeElement !== box || !offer?.suggestions.length) return;
    if (offer.suggestions.some((one) => one.insert === before.slice(offer.start))) return;
    open = {
      box,
      start: offer.start,
      suggestions: offer.suggestions.slice(0, MAX_SHOWN),
      chosen: 0,
    };
    show();
  });
}

/**
 * The names that hold some typed letters. Those that start with them come first.
 * @param {string[]} names @param {string} typed
 */
export function matching(names, typed) {
  const place = (/** @type {string} */ name) => name.toLowerCase().indexOf(typed.toLowerCase());
  return names
    .filter((name) => place(name) >= 0)
    .sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)));
}

// A click on the list must leave the focus in the box.
list.addEventListener("pointerdown", (event) => event.preventDefault());
