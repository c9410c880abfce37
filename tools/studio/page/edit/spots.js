// Editing on the card itself: a spot over each text and each artwork, and the box that opens on one.

import { byId, capitalised, clamp, make, refill } from "../dom.js";
import { setPicture } from "./card-actions.js";
import { Control, editableFields } from "./control.js";
import { makeCroppable } from "./crop.js";
import { areaOf, cover } from "./geometry.js";
import { savedAt, typedAt, writtenCard } from "./values.js";

/** @import { Card } from "../types.js" */
/** @import { Element, Outline } from "./types.js" */

/** A picture that a field chooses is a spot only if it is an emblem, and not the whole frame. */
const MAX_EMBLEM_SHARE = 0.05;
const GAP = 10;

/** A face has a value unless the card gives it for all its faces. @param {number} id @param {number | null} face @param {string} field */
function slotOf(id, face, field) {
  const [ofFace, ofCard] = [face, null].map((row) => ({ id, face: row, field }));
  const isShared =
    field !== "name" && savedAt(ofFace).written === null && savedAt(ofCard).written !== null;
  return isShared ? ofCard : ofFace;
}

/** @param {Element} element @param {number[]} size */
function isSpot(element, [width, height]) {
  const isEmblem =
    element.kind === "picture" && areaOf(element) < width * height * MAX_EMBLEM_SHARE;
  return (
    element.isDrawn &&
    element.fields.length > 0 &&
    (isEmblem || ["text", "art"].includes(element.kind))
  );
}

export class Spots {
  #layer = byId("spots");
  #box = byId("on-card");
  /** @type {Control[]} */
  #controls = [];
  /** @type {Element[]} */
  #elements = [];
  #size = [1, 1];
  /** @type {Card | null} */
  #card = null;
  #key = "";
  /** Enter was pressed, and the box closes as soon as what was typed is saved. */
  #isClosing = false;

  constructor() {
    this.#box.addEventListener("focusout", ({ relatedTarget }) => {
      const isLeft =
        document.hasFocus() && !this.#box.contains(/** @type {Node} */ (relatedTarget));
      if (isLeft && !byId("dialog", HTMLDialogElement).open) this.#close();
    });
    this.#box.addEventListener("input", () => (this.#isClosing = false));
  }

  /** The element of the card's artwork that can be cropped, if it has one. */
  get croppable() {
    return this.#elements.find(({ art }) => art);
  }

  /** @param {Card | null} card @param {Outline | null} outline */
  show(card, outline) {
    if (card?.id !== this.#card?.id) this.#close();
    this.#card = card;
    this.#size = outline?.size ?? this.#size;
    const elements =
      card && outline ? outline.elements.filter((one) => isSpot(one, this.#size)) : [];
    // The smallest lie on top, so that each can be reached.
    this.#elements = elements.sort((a, b) => areaOf(b) - areaOf(a));
    const key = JSON.stringify(
      elements.map(({ kind, fields, art }) => [kind, fields, Boolean(art), this.#labels(fields)]),
    );
    if (key !== this.#key)
      refill(
        this.#layer,
        elements.map((element, index) => this.#spot(element, index)),
      );
    this.#key = key;
    elements.forEach((element, index) =>
      cover(/** @type {HTMLElement} */ (this.#layer.children[index]), this.#size, element),
    );

    for (const control of this.#controls) control.sync();
    if (this.#isClosing && this.#controls.every(({ slot }) => !typedAt(slot))) this.#leave();
  }

  /** Puts a picture in the window under a point of the screen, or else in the first. @param {File} file @param {MouseEvent} [pointer] */
  drop(file, pointer) {
    const under = pointer ? document.elementsFromPoint(pointer.clientX, pointer.clientY) : [];
    const windows = this.#elements.filter(({ kind }) => kind === "art");
    const element =
      windows.find((one) => under.includes(this.#layer.children[this.#elements.indexOf(one)])) ??
      windows[0];
    const field = element?.fields[0] ?? editableFields().find(({ type }) => type === "art")?.name;
    if (!this.#card || !field || !writtenCard(this.#card.id)) return false;
    setPicture(slotOf(this.#card.id, element?.face ?? null, field), this.#card.art, file);
    return true;
  }

  /** @param {string[]} fields */
  #labels(fields) {
    const shown = editableFields().filter(({ name }) => fields.includes(name));
    return shown.map(({ label }) => capitalised(label)).join(", ");
  }

  /** @param {Element} element @param {number} index */
  #spot({ kind, fields, art }, index) {
    const words =
      kind !== "art"
        ? this.#labels(fields)
        : art
          ? "Drag to move, and scroll to zoom"
          : "Drop or paste a picture";
    const properties = {
      id: `spot-${index}`,
      className: `spot ${art ? "croppable" : `is-${kind}`}`,
      tabIndex: art ? 0 : -1,
    };
    const spot = make("div", properties, make("span", {}, words));
    spot.dataset.fields = fields.join(" ");
    spot.ondblclick = (event) => event.stopPropagation();
    if (kind === "art") {
      Object.assign(spot, {
        role: "application",
        ariaLabel: "The picture. Arrows move it, and plus and minus zoom.",
      });
      makeCroppable(spot, () => ({ element: this.#elements[index], size: this.#size }));
    } else {
      spot.onpointerdown = (event) => event.stopPropagation();
      spot.onclick = () => this.#open(this.#elements[index], spot);
    }
    return spot;
  }

  /** @param {Element} element @param {HTMLElement} spot */
  #open({ fields, face }, spot) {
    const id = this.#card?.id ?? 0;
    if (!writtenCard(id)) return;
    const onDone = (/** @type {string} */ key) => {
      this.#isClosing = true;
      if (key === "Escape" || this.#controls.every(({ slot }) => !typedAt(slot))) this.#leave();
    };
    const shown = editableFields().filter(({ name }) => fields.includes(name));
    this.#controls = shown.map(
      (field) =>
        new Control(field, slotOf(id, face, field.name), { id: `on-card-${field.name}`, onDone }),
    );
    this.#box.replaceChildren(...this.#controls.map(({ element }) => element));
    this.#box.hidden = !shown.length;
    for (const control of this.#controls) control.sync();
    const first = (this.#controls.find(({ field }) => field.type === "rich") ?? this.#controls[0])
      ?.input.focus;
    (first?.querySelector("button") ?? first)?.focus();
    if (first instanceof HTMLInputElement) first.select();

    // The box lies beside the text and not over it, so that the text can be seen to change.
    const [stage, { left, top, bottom, width }] = [byId("stage"), spot].map((one) =>
      one.getBoundingClientRect(),
    );
    const { offsetWidth, offsetHeight } = this.#box;
    const isBelow =
      bottom + offsetHeight + 3 * GAP < stage.bottom || top - offsetHeight - GAP < stage.top;
    this.#box.style.left = `${clamp(left + (width - offsetWidth) / 2, stage.left + GAP, stage.right - offsetWidth - GAP)}px`;
    this.#box.style.top = isBelow
      ? `${Math.min(bottom + GAP, innerHeight - offsetHeight - GAP)}px`
      : "";
    this.#box.style.bottom = isBelow ? "" : `${innerHeight - top + GAP}px`;
  }

  #leave() {
    if (this.#box.contains(document.activeElement)) byId("stage").focus();
    this.#close();
  }

  #close() {
    this.#controls = [];
    this.#isClosing = false;
    this.#box.hidden = true;
  }
}
