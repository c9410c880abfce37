// The panel beside a card, with a control for each of its fields.

import { byId, capitalised, make, refill, withCode } from "../dom.js";
import { chooseFile } from "../widgets.js";
import { deleteCard, duplicateCard, fresh, newCard, setPicture } from "./card-actions.js";
import { Control, editableFields, formKey } from "./control.js";
import { perform } from "./session.js";
import { unreadable, writtenCard } from "./values.js";

/** @import { Card } from "../types.js" */

export class CardForm {
  /** @type {Control[]} */
  #controls = [];
  /** @type {Card | null} */
  #card = null;
  #key = "";
  /** The side that was on show when a face was last chosen. */
  #side = "";
  /** @type {number | null} */
  #face = null;

  constructor() {
    byId("card-new").onclick = () => newCard(this.#card?.id ?? null);
    byId("card-duplicate").onclick = () => this.#card && duplicateCard(this.#card.id);
    byId("card-delete").onclick = () => this.#card && deleteCard(this.#card.id, this.#card.name);
    byId("confirm").onclick = () => this.#card && perform({ do: "confirm", id: this.#card.id });
  }

  /** @param {Card} card */
  show(card) {
    this.#card = card;
    const written = writtenCard(card.id);
    const faces = (written?.rows.length ?? 1) - 1;
    if (this.#side !== `${card.id} ${card.side} ${faces}`)
      this.#face = faces ? Math.min(card.side, faces - 1) : null;
    this.#side = `${card.id} ${card.side} ${faces}`;
    byId("stale").hidden = !written?.isStale;
    byId("form-note").replaceChildren(...(unreadable ? withCode(capitalised(unreadable)) : []));

    const key = JSON.stringify([formKey(), card.id, this.#face, faces, Boolean(written)]);
    if (key !== this.#key) {
      this.#key = key;
      this.#showFaces(faces);
      this.#controls = written
        ? editableFields().map((field) => this.#control(field, card.id))
        : [];
      refill(
        byId("form"),
        this.#controls.map(({ element }) => element),
      );
    }
    for (const control of this.#controls) control.sync();
    if (fresh.id === card.id && this.#controls.length) {
      fresh.id = 0;
      byId("field-name").focus();
      byId("field-name", HTMLTextAreaElement).select();
    }
  }

  /** @param {import("./inputs.js").Field} field @param {number} id */
  #control(field, id) {
    const slot = { id, face: this.#face, field: field.name };
    const control = new Control(field, slot, { id: `field-${field.name}` });
    if (field.type === "art") {
      const onclick = () => chooseFile((file) => setPicture(slot, this.#card?.art ?? 0, file));
      const title = "Choose a picture, or drop or paste one onto the card";
      control.body.append(
        make("button", { id: `choose-${field.name}`, title, onclick }, "Choose…"),
      );
    }
    return control;
  }

  /** @param {number} count */
  #showFaces(count) {
    const buttons = [null, ...Array(count).keys()].map((face) => {
      const onclick = () => {
        this.#face = face;
        if (this.#card) this.show(this.#card);
      };
      const properties = {
        id: `form-face-${face}`,
        ariaPressed: String(face === this.#face),
        onclick,
      };
      return make("button", properties, face === null ? "Whole card" : `Face ${face + 1}`);
    });
    refill(byId("form-faces"), buttons);
    byId("form-faces").hidden = !count;
  }
}
