// The panel of the picked element: its values, where each comes from, and how many cards it touches.

import { byId, count, make, refill, withCode } from "../dom.js";
import { colorPicker } from "../widgets.js";
import { complete, matching } from "../edit/completion.js";
import { digits } from "../edit/geometry.js";
import { pending } from "../edit/pending.js";
import { refresh, session } from "../edit/session.js";
import { setValue, shapeOf, targetOf, toggleDetached, valueOf } from "./changes.js";

/** @import { Element, Outline, Target, Value } from "../edit/types.js" */
/** @typedef {"text" | "number" | "numbers" | "color" | "switch" | "box" | "menu" | "buttons"} Kind */
/** @typedef {{name: string, label: string, kind: Kind, choices?: string[]}} Row */
/** @typedef {{parts: HTMLElement[], show: (value: Value | null, element: Element) => void}} Input */

/** @param {Outline} outline @param {Element} element @returns {Record<string, Row[]>} */
function sections(outline, element) {
  const { fonts = [], pictures = [] } = session.form ?? {};
  /** @param {string} name @param {string} label @param {Kind} kind @param {string[]} [choices] @returns {Row} */
  const row = (name, label, kind, choices) => ({ name, label, kind, choices });
  const align =
    element.kind === "text"
      ? row("align", "Align", "buttons", ["left", "center", "right", "justify"])
      : row("align", "Align", "menu", ["stretch", "start", "center", "end", "baseline"]);
  return {
    Place: [
      row("box", "Box", "box"),
      row("width", "Width", "number"),
      row("height", "Height", "number"),
      row("grow", "Grow", "number"),
      row("rotate", "Turn", "number"),
    ],
    Content: [
      row("text", "Text", "text"),
      row("style", "Style", "menu", outline.styles),
      row("font", "Font", "menu", [...outline.fonts, ...fonts]),
      row("size", "Size", "number"),
      row("min_size", "Least size", "number"),
      row("color", "Colour", "color"),
      align,
      row("valign", "Vertically", "buttons", ["top", "middle", "bottom"]),
      row("bold", "Bold", "switch"),
      row("italic", "Italic", "switch"),
      row("outline.color", "Outline", "color"),
      row("outline.width", "Its width", "number"),
      row("image", "File", "text", pictures),
      row("fit", "Fit", "menu", ["stretch", "contain", "cover"]),
      row("tint", "Tint", "numbers"),
      row("art", "Fit", "buttons", ["cover", "contain"]),
      row("shape", "Shape", "buttons", ["box", "ellipse"]),
      row("justify", "Justify", "menu", [
        "start",
        "center",
        "end",
        "space-between",
        "space-around",
        "space-evenly",
      ]),
      row("gap", "Gap", "numbers"),
      row("padding", "Padding", "numbers"),
    ],
    Paint: [
      row("fill", "Fill", "color"),
      row("stroke.color", "Stroke", "color"),
      row("stroke.width", "Its width", "number"),
      row("radius", "Corners", "numbers"),
      row("opacity", "Opacity", "number"),
    ],
  };
}

/** @param {Value | null} value */
const asText = (value) => [value ?? []].flat().join(", ");

/** A box that saves at Enter and when it is left. @param {(text: string) => void} type @param {string[]} [choices] */
function textBox(type, choices = []) {
  const box = make("input", { type: "text", spellcheck: false, autocomplete: "off" });
  complete(box, (before) => ({
    start: 0,
    suggestions: matching(before ? choices : [], before).map((label) => ({ label, insert: label })),
  }));
  box.addEventListener("input", () => type(box.value.trim()));
  box.addEventListener("blur", () => document.hasFocus() && pending.isFresh() && pending.commit());
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) pending.commit();
    else if (event.key === "Escape" && pending.changes().length) pending.clear();
    else return;
    event.preventDefault();
  });
  return box;
}

/** The same, in which the arrow keys count up and down. @param {(text: string) => void} type */
function numberBox(type, step = 1) {
  const box = Object.assign(textBox(type), { className: "number", inputMode: "decimal" });
  box.addEventListener("keydown", (event) => {
    const next =
      Number(box.value) +
      ({ ArrowUp: step, ArrowDown: -step }[event.key] ?? NaN) * (event.shiftKey ? 10 : 1);
    if (Number.isNaN(next)) return;
    event.preventDefault();
    type((box.value = digits(next)));
    pending.commitSoon();
  });
  return box;
}

/** Spaces that are being typed are left alone. @param {HTMLInputElement} box @param {string} text */
function showText(box, text) {
  const bare = (/** @type {string} */ some) => some.replace(/[\s,]/g, "");
  if (document.activeElement === box ? bare(box.value) !== bare(text) : box.value !== text)
    box.value = text;
}

/** @param {Row} row @param {() => Element} current @returns {Input} */
function inputFor({ name, label, kind, choices = [] }, current) {
  const type = (/** @type {Value | null} */ value) => setValue(current(), name, value || null);
  const choose = (/** @type {Value | null} */ value) => {
    type(value);
    pending.commit();
  };
  if (kind === "box") {
    const boxes = [0, 1, 2, 3].map(() =>
      numberBox(() => type(boxes.map(({ value }) => value.trim()))),
    );
    const parts = boxes.map((box, index) => {
      box.ariaLabel = ["X", "Y", "Width", "Height"][index];
      return make("label", { className: "length" }, make("span", {}, box.ariaLabel[0]), box);
    });
    const show = (/** @type {Value | null} */ value, /** @type {Element} */ element) =>
      (Array.isArray(value) ? value : shapeOf(element).box.map(digits)).forEach((text, index) =>
        showText(boxes[index], text),
      );
    return { parts, show };
  } else if (kind === "switch") {
    const box = make("input", { type: "checkbox", onchange: () => choose(String(box.checked)) });
    return {
      parts: [box],
      show: (value) => (box.checked = /^(true|yes|on)$/i.test(asText(value))),
    };
  } else if (kind === "buttons") {
    const buttons = choices.map((value) =>
      make(
        "button",
        { value, onclick: () => choose(value) },
        value === "center" ? "centre" : value,
      ),
    );
    const show = (/** @type {Value | null} */ value) =>
      buttons.forEach(
        (button) =>
          (button.ariaPressed = String([button.value, button.textContent].includes(asText(value)))),
      );
    return {
      parts: [
        make("div", { className: "joined segments", role: "group", ariaLabel: label }, ...buttons),
      ],
      show,
    };
  } else if (kind === "menu") {
    const select = make(
      "select",
      { onchange: () => choose(select.value) },
      new Option("Default", ""),
    );
    select.append(...[...new Set(choices)].map((choice) => new Option(choice)));
    const show = (/** @type {Value | null} */ value) => {
      if (![...select.options].some((option) => option.value === asText(value)))
        select.append(new Option(asText(value)));
      select.value = asText(value);
    };
    return { parts: [select], show };
  }
  // A comma inside brackets is part of a colour.
  const several = (/** @type {string} */ text) =>
    text.includes(",")
      ? text
          .split(/,(?![^(]*\))/)
          .map((item) => item.trim())
          .filter(Boolean)
      : text;
  const box =
    kind === "number"
      ? numberBox(type, name === "opacity" ? 0.05 : 1)
      : textBox(
          (text) => type(kind === "numbers" ? several(text) : text),
          kind === "color" ? session.form?.colors : choices,
        );
  if (kind !== "color") return { parts: [box], show: (value) => showText(box, asText(value)) };
  const picker = colorPicker(type, choose);
  return {
    parts: [picker.element, box],
    show(value, element) {
      showText(box, asText(value));
      const isSaved = value === element.properties[name].value;
      picker.show((isSaved && element.properties[name].swatch) || asText(value));
    },
  };
}

export class Properties {
  /** @type {Element | undefined} */
  #element;
  /** Each brings one row into line with the element. @type {((element: Element) => void)[]} */
  #syncs = [];
  #key = "";

  /** @param {(target: Target) => number | undefined} cardsTouched */
  constructor(cardsTouched) {
    this.cardsTouched = cardsTouched;
  }

  /** @param {Outline | null} outline @param {Element | undefined} element */
  show(outline, element) {
    this.#element = element;
    const all = outline && element ? Object.entries(sections(outline, element)) : [];
    const shown = all.map(([title, rows]) => ({
      title,
      rows: rows.filter(({ name }) => element?.properties[name]),
    }));
    const key = JSON.stringify([element?.here.at, shown, session.form?.colors]);
    if (key !== this.#key) {
      this.#key = key;
      this.#syncs = [];
      const filled = shown.filter(({ rows }) => rows.length);
      refill(
        byId("properties"),
        filled.map(({ title, rows }) =>
          make("section", {}, make("h2", {}, title), ...rows.map((row) => this.#row(row))),
        ),
      );
    }
    if (!element) return;
    byId("element-reach").replaceChildren(
      "Edits go to ",
      ...this.#reach(element.here),
      ", unless a value says otherwise.",
    );
    this.#syncs.forEach((sync) => sync(element));
  }

  /** @param {Target} target */
  #reach(target) {
    const cards = this.cardsTouched(target);
    return [...withCode(target.source), cards === undefined ? "" : ` (${count(cards, "card")})`];
  }

  /** @param {Row} row */
  #row(row) {
    const current = () => /** @type {Element} */ (this.#element);
    const { parts, show } = inputFor(row, current);
    const inputs = parts
      .flatMap((part) => [part, ...part.querySelectorAll("*")])
      .filter((part) => part.matches("input:not([type=color]), select, button"));
    inputs.forEach(
      (input, index) => (input.id = `property-${row.name}${index ? `-${index}` : ""}`),
    );

    const words = make("span");
    const onclick = () => {
      toggleDetached(current(), row.name);
      refresh();
    };
    const toggle = make("button", {
      id: `detach-${row.name}`,
      className: "quiet link",
      hidden: row.name.includes("."),
      onclick,
    });
    const source = make("p", { id: `source-${row.name}`, className: "source" }, words, toggle);
    this.#syncs.push((element) => {
      const [{ from, value }, target] = [element.properties[row.name], targetOf(element, row.name)];
      show(valueOf(element, row.name), element);
      source.hidden = !from || (value === null && row.name.includes("."));
      words.replaceChildren("Goes to ", ...this.#reach(target));
      toggle.textContent = target === from ? "Only here" : "Change the source";
    });
    const label = make(
      "label",
      { htmlFor: row.kind === "buttons" ? "" : `property-${row.name}`, hidden: row.kind === "box" },
      row.label,
    );
    return make(
      "div",
      { className: `control is-${row.kind}` },
      label,
      make("div", { className: "input" }, ...parts),
      source,
    );
  }
}
