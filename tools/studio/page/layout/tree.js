// The layout's elements as a tree, with the topmost first.

import { byId, make, refill } from "../dom.js";

/** @import { Element, Outline } from "../edit/types.js" */

/** @param {Element} element */
export const nameOf = ({ name, kind }) => name ?? `Unnamed ${kind}`;

export class Tree {
  #list = byId("tree");
  /** The elements, in the order of their rows. @type {Element[]} */
  #rows = [];
  /** @type {Element | undefined} */
  #selected;
  #key = "";

  /** @param {(element: Element) => void} select @param {(element: Element | undefined) => void} highlight */
  constructor(select, highlight) {
    this.select = select;
    this.highlight = highlight;
    this.#list.onpointerleave = () => highlight(undefined);
    this.#list.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const at = this.#rows.findIndex((element) => element === this.#selected);
      const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: this.#rows.length - 1 }[
        event.key
      ];
      if (event.key === "Enter") byId("stage").focus();
      else if (next === undefined) return;
      else if (this.#rows[next]) select(this.#rows[next]);
      event.preventDefault();
    };
  }

  /** @param {Outline | null} outline @param {Element | undefined} selected */
  show(outline, selected) {
    const elements = outline?.elements ?? [];
    /** @param {number | null} parent @param {number} depth @returns {{element: Element, depth: number}[]} */
    const inside = (parent, depth) =>
      [...elements.entries()]
        .filter(([, element]) => element.parent === parent)
        // A row and a column read in their own order, as nothing in them lies on top.
        .sort(([a, { isInFlow }], [b]) => (isInFlow ? a - b : b - a))
        .flatMap(([index, element]) => [{ element, depth }, ...inside(index, depth + 1)]);
    const rows = inside(null, 0);
    this.#rows = rows.map(({ element }) => element);
    const key = JSON.stringify(
      rows.map(({ element, depth }) => [nameOf(element), element.kind, element.isDrawn, depth]),
    );
    if (key !== this.#key)
      refill(
        this.#list,
        rows.map(({ element, depth }, index) => this.#row(element, depth, index)),
      );
    this.#key = key;

    const at = this.#rows.findIndex((element) => element === selected);
    [...this.#list.children].forEach((row, index) => (row.ariaSelected = String(index === at)));
    this.#list.setAttribute("aria-activedescendant", at < 0 ? "" : `element-${at}`);
    if (selected?.case.element !== this.#selected?.case.element)
      this.#list.children[at]?.scrollIntoView({ block: "nearest" });
    this.#selected = selected;
  }

  /** @param {Element} element @param {number} depth @param {number} index */
  #row(element, depth, index) {
    const row = make(
      "div",
      {
        id: `element-${index}`,
        role: "treeitem",
        ariaLevel: String(depth + 1),
        className: element.isDrawn ? "" : "undrawn",
        title: element.isDrawn ? "" : "This card does not draw it",
        onclick: () => this.select(this.#rows[index]),
        onpointerenter: () => this.highlight(this.#rows[index]),
      },
      make("i", { className: `kind is-${element.kind}`, ariaHidden: "true" }),
      make("span", { className: element.name ? "" : "muted" }, nameOf(element)),
    );
    row.dataset.name = element.name ?? "";
    row.style.setProperty("--depth", String(depth));
    return row;
  }
}
