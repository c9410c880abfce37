// The Layout mode: which element is picked, and adding, reordering and deleting elements.

import * as api from "../api.js";
import { tell } from "../dialog.js";
import { byId } from "../dom.js";
import { chooseFile } from "../widgets.js";
import { digits } from "../edit/geometry.js";
import { pending } from "../edit/pending.js";
import { perform, refresh, session } from "../edit/session.js";
import { chosen } from "../look.js";
import { stepOf } from "./changes.js";
import { Handles } from "./handles.js";
import { Properties } from "./properties.js";
import { Strip } from "./strip.js";
import { Tree, nameOf } from "./tree.js";

/** @import { Card } from "../types.js" */
/** @import { Address, CaseId, Element, Fit, Outline } from "../edit/types.js" */

/** A new element's width and height, in shares of the card's width. @type {Record<string, number[]>} */
const NEW_SIZES = { text: [0.5, 0.08], shape: [0.3, 0.2], picture: [0.3, 0.3] };

/** @param {unknown} value */
const keyOf = (value) => JSON.stringify(value);

export class LayoutEditor {
  /** @type {Outline | null} */
  #outline = null;
  /** The picked element is found again by its place, or else by its name. @type {{at: Address, name: string | null} | null} */
  #picked = null;
  #handles = new Handles((element) => this.#select(element));
  #tree = new Tree(
    (element) => this.#select(element),
    (element) => this.#handles.highlight(element),
  );
  #properties = new Properties(({ uses }) => this.#counts.get(keyOf(uses)));
  #strip = new Strip();
  /** How many cards draw each list of cases. @type {Map<string, number>} */
  #counts = new Map();
  /** @type {Fit[] | null} */
  #fits = null;
  #reach = new api.Latest(api.reach, (answer) => {
    if (answer instanceof api.Refusal) return;
    this.#counts = new Map(answer.uses.map((uses, index) => [keyOf(uses), answer.counts[index]]));
    this.#fits = answer.fits;
    refresh();
  });

  constructor() {
    byId("add-text").onclick = () => this.add("text");
    byId("add-shape").onclick = () => this.add("shape");
    byId("add-picture").onclick = () => chooseFile((file) => this.add("picture", file));
    byId("element-up").onclick = () => this.#move(true);
    byId("element-down").onclick = () => this.#move(false);
    byId("element-delete").onclick = () => this.#remove();
    for (const id of ["stage", "tree"])
      byId(id).addEventListener("keydown", (event) => this.#onKey(event));
  }

  get #selected() {
    const [elements, picked] = [this.#outline?.elements ?? [], this.#picked];
    const atPlace = elements.find(({ whole }) => keyOf(whole.at) === keyOf(picked?.at));
    return atPlace ?? elements.find(({ name }) => name && name === picked?.name);
  }

  /** @param {Card | null} card Null outside the Layout mode. @param {Outline | null} outline */
  show(card, outline) {
    this.#outline = card && outline;
    const element = this.#selected;
    this.#handles.show(this.#outline, element);
    this.#tree.show(this.#outline, element);
    this.#properties.show(this.#outline, element);
    byId("element").hidden = !element;
    byId("no-element").hidden = Boolean(element) || !outline;
    byId("element-name").textContent = element ? nameOf(element) : "";

    const texts = element ? this.#textsIn(element) : [];
    byId("strip-title").textContent =
      element && texts.length ? `Worst fit in ${nameOf(element)}` : "Worst fit";
    this.#strip.show(this.#outline && this.#fits, texts);
    if (!this.#outline || !session.isReady) return;
    const targets = element
      ? [element.here, ...Object.values(element.properties).flatMap(({ from }) => from ?? [])]
      : [];
    const uses = [...new Set(targets.map((target) => keyOf(target.uses)))].map((key) =>
      JSON.parse(key),
    );
    const { game, lang } = session.params;
    const { style } = chosen(session.game?.built);
    this.#reach.ask({
      game,
      lang,
      style,
      rebuilt: session.game?.rebuilt ?? 0,
      body: keyOf({ uses, texts }),
    });
  }

  /** Every case of the texts that an element is, or holds. @param {Element} element @returns {CaseId[]} */
  #textsIn(element) {
    const elements = this.#outline?.elements ?? [];
    const children = elements.filter(({ parent }) => parent === elements.indexOf(element));
    return element.kind === "text"
      ? element.whole.uses
      : children.flatMap((child) => this.#textsIn(child));
  }

  /** @param {Element | undefined} element */
  #select(element) {
    if (element === this.#selected) return;
    if (pending.isFresh()) pending.commit();
    this.#handles.highlight(undefined);
    this.#picked = element ? { at: element.whole.at, name: element.name } : null;
    refresh();
  }

  /** Adds an element on top, in the middle of the card. @param {string} kind @param {File} [picture] */
  async add(kind, picture) {
    if (!this.#outline) return;
    const { size, list } = this.#outline;
    const round = (/** @type {number} */ length) =>
      Math.round(length / stepOf(size)) * stepOf(size);
    const [width, height] = NEW_SIZES[kind].map((share) => round(share * size[0]));
    const box = [round((size[0] - width) / 2), round((size[1] - height) / 2), width, height].map(
      digits,
    );
    const made = await perform({ do: "add", list, element: { kind, box } }, picture);
    if (made?.element) this.#picked = { at: made.element, name: null };
    byId("stage").focus();
  }

  /** Moves the element up or down the tree. @param {boolean} up */
  async #move(up) {
    const element = this.#selected;
    if (!element) return;
    pending.commit();
    const made = await perform({
      do: "move",
      at: element.whole.at,
      forward: up !== element.isInFlow,
    });
    if (made?.element) this.#picked = { at: made.element, name: element.name };
  }

  async #remove() {
    const element = this.#selected;
    if (!element) return;
    pending.clearWithin(element.whole.at);
    pending.commit();
    if (!(await perform({ do: "remove", at: element.whole.at, was: element.fingerprint }))) return;
    this.#picked = null;
    byId("tree").focus();
    tell(`Deleted “${nameOf(element)}”. Ctrl+Z brings it back.`);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.#selected || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (["Delete", "Backspace"].includes(event.key)) this.#remove();
    else if (["[", "]"].includes(event.key)) this.#move(event.key === "]");
    else if (event.key === "Escape") this.#select(undefined);
    else if (event.currentTarget !== byId("stage") || !this.#handles.nudge(event)) return;
    event.preventDefault();
  }
}
