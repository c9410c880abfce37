// An input for each type of field. None of them knows which card it is for.

import { capitalised, clamp, make } from "../dom.js";
import { colorPicker } from "../widgets.js";
import { complete, insert, matching } from "./completion.js";
import {
  cardsNamed,
  richTextButtons,
  suggestRichText,
  suggestSymbols,
  symbolButtons,
  wrap,
} from "./rich-text.js";
import { session } from "./session.js";

/** @import { TextBox } from "./completion.js" */
/** @import { FormField, Value } from "./types.js" */
/** @typedef {FormField & {label: string, choices: {name: string, label: string}[]}} Field */
/**
 * @typedef {object} Input
 * @property {HTMLElement} focus The element that the field's label is for.
 * @property {HTMLElement[]} parts
 * @property {HTMLElement[]} [buttons] They show while it has the focus.
 * @property {(value: Value | null, fallback: Value | null) => void} show `fallback` holds if there is no value.
 *
 * @typedef {object} Listener
 * @property {(value: Value | null) => void} type The value is being typed.
 * @property {(value: Value | null) => void} choose The value is picked, and so is complete.
 */

/** A set with more choices than this is typed, with completion. */
const MAX_CHIPS = 24;

/** @param {Value | null} value */
const itemsOf = (value) => [value ?? []].flat();

/** @param {TextBox} box @param {Listener} listener @returns {Input} */
function typed(box, listener) {
  box.autocomplete = "off";
  box.addEventListener("input", () => listener.type(box.value || null));
  return {
    focus: box,
    parts: [box],
    show(value, fallback) {
      const text = itemsOf(value).join(", ");
      if (box.value !== text) box.value = text;
      box.placeholder = itemsOf(fallback).join(", ");
    },
  };
}

const line = () => make("input", { type: "text", spellcheck: false });
const paragraphs = () => make("textarea", { rows: 1, dir: "auto" });

/** @param {Field} field @param {Listener} listener */
function number({ type, min, max, suggestions }, listener) {
  const box = Object.assign(line(), {
    className: "number",
    inputMode: type === "integer" ? "numeric" : "text",
  });
  const offer = (/** @type {string} */ before) =>
    /^[\d-]*$/.test(before) ? [] : matching(suggestions, before);
  complete(box, (before) => ({
    start: 0,
    suggestions: offer(before).map((label) => ({ label, insert: label })),
  }));
  box.title = [min !== null && `from ${min}`, max !== null && `up to ${max}`, ...suggestions]
    .filter(Boolean)
    .join(", ");
  box.addEventListener("keydown", (event) => {
    const next =
      Number(box.value || box.placeholder) + ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? NaN);
    if (!Number.isInteger(next)) return;
    event.preventDefault();
    insert(box, String(clamp(next, min ?? -Infinity, max ?? Infinity)), 0, box.value.length);
  });
  return typed(box, listener);
}

/** @param {Listener} listener */
function richText(listener) {
  const box = paragraphs();
  complete(box, suggestRichText);
  box.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["b", "i"].includes(event.key)) return;
    event.preventDefault();
    wrap(box, event.key);
  });
  return { ...typed(box, listener), buttons: richTextButtons(box) };
}

/** @param {Field} field @param {Listener} listener */
function cost({ suggestions }, listener) {
  const box = line();
  complete(box, (before) => suggestSymbols(before, suggestions));
  return { ...typed(box, listener), buttons: symbolButtons(box, suggestions) };
}

/** @param {Listener} listener */
function reference(listener) {
  const box = Object.assign(line(), { title: "Type a card’s id, or some of its name" });
  complete(box, async (before) => {
    const cards = /^\d*$/.test(before) ? [] : await cardsNamed(before);
    return {
      start: 0,
      suggestions: cards.map(({ id, name }) => ({
        label: name,
        insert: String(id),
        note: String(id),
      })),
    };
  });
  return typed(box, listener);
}

/** @param {Listener} listener @returns {Input} */
function color(listener) {
  const input = typed(line(), listener);
  const picker = colorPicker(listener.type, listener.choose);
  return {
    focus: input.focus,
    parts: [picker.element, ...input.parts],
    show(value, fallback) {
      input.show(value, fallback);
      picker.show(String(value ?? fallback ?? ""));
    },
  };
}

/** @param {Field} field @param {Listener} listener @returns {Input} */
function menu({ choices }, listener) {
  const none = new Option("", "");
  const options = choices.map(({ name, label }) => new Option(label || name, name));
  const select = make(
    "select",
    { onchange: () => listener.choose(select.value || null) },
    none,
    ...options,
  );
  return {
    focus: select,
    parts: [select],
    show(value, fallback) {
      const usual = options.find((option) => option.value === fallback);
      none.text = usual ? `${usual.text} (default)` : "—";
      select.value = String(value ?? "");
    },
  };
}

/** @param {Field} field @param {Listener} listener @returns {Input} */
function checkbox({ hasFallback }, listener) {
  const box = make("input", { type: "checkbox" });
  box.onchange = () => listener.choose(box.checked || hasFallback ? String(box.checked) : null);
  return {
    focus: box,
    parts: [box],
    show: (value, fallback) => (box.checked = (value ?? fallback) === "true"),
  };
}

/** @param {Field} field @param {Listener} listener @returns {Input} */
function chips({ choices, hasFallback, label }, listener) {
  /** @type {string[]} */
  let picked = [];
  const buttons = choices.map(({ name, label }) => {
    const onclick = () => {
      const items = picked.includes(name)
        ? picked.filter((other) => other !== name)
        : [...picked, name];
      listener.choose(items.length || hasFallback ? items : null);
    };
    return make("button", { className: "chip", value: name, onclick }, label || name);
  });
  const reset = make(
    "button",
    { className: "chip link", onclick: () => listener.choose(null) },
    "Automatic",
  );
  const group = make(
    "div",
    { className: "chips", role: "group", ariaLabel: capitalised(label) },
    ...buttons,
    reset,
  );
  return {
    focus: group,
    parts: [group],
    show(value, fallback) {
      picked = itemsOf(value ?? fallback);
      reset.hidden = !hasFallback || value === null;
      group.classList.toggle("automatic", value === null);
      for (const button of buttons) button.ariaPressed = String(picked.includes(button.value));
    },
  };
}

/** @param {() => string[]} offered @param {Listener} listener @returns {Input} */
function list(offered, listener) {
  const box = line();
  let separator = ",";
  const split = () =>
    box.value
      .split(separator)
      .map((item) => item.trim())
      .filter(Boolean);
  complete(box, (before) => {
    const item = (before.split(separator).at(-1) ?? "").trimStart();
    const suggestions = item
      ? matching(offered(), item).map((label) => ({ label, insert: label }))
      : [];
    return { start: before.length - item.length, suggestions };
  });
  box.autocomplete = "off";
  box.addEventListener("input", () => listener.type(split().length ? split() : null));
  return {
    focus: box,
    parts: [box],
    show(value, fallback) {
      box.placeholder = itemsOf(fallback).join(", ");
      // A separator that has just been typed is not an item yet, and must stay.
      if (JSON.stringify(split()) === JSON.stringify(itemsOf(value))) return;
      separator = itemsOf(value).some((item) => item.includes(",")) ? ";" : ",";
      box.title = `Put “${separator}” between several`;
      box.value = itemsOf(value).join(`${separator} `);
    },
  };
}

/**
 * @param {Field} field
 * @param {Listener} listener
 * @param {boolean} isCompact It must fit on one line of a table.
 * @returns {Input}
 */
export function inputFor(field, listener, isCompact) {
  const names = field.choices.map(({ name }) => name);
  switch (field.type) {
    case "integer":
    case "stat":
      return number(field, listener);
    case "boolean":
      return checkbox(field, listener);
    case "enum":
      return menu(field, listener);
    case "rich":
      return richText(listener);
    case "cost":
      return cost(field, listener);
    case "color":
      return color(listener);
    case "reference":
      return reference(listener);
    case "art":
      return list(() => session.form?.artworks ?? [], listener);
    case "set":
    case "list": {
      const hasChips =
        field.type === "set" && !isCompact && names.length && names.length <= MAX_CHIPS;
      return hasChips ? chips(field, listener) : list(() => names, listener);
    }
    default:
      return typed(paragraphs(), listener);
  }
}
