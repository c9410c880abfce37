// The cards as a table, in the gallery's place. A value that is set in a ticked row is set in all of them.

import { byId, capitalised, count, make, refill } from "../dom.js";
import { view } from "../view.js";
import { Control, editableFields, formKey } from "./control.js";
import { onRefresh, session } from "./session.js";
import { commit, follow, revert, type, typedAt, writtenCard } from "./values.js";

/** @import { Entry } from "../types.js" */
/** @import { Slot } from "./values.js" */

const PAGE_SIZE = 50;

export class Table {
  /** @type {Entry[]} */
  #entries = [];
  #page = 0;
  /** @type {Set<number>} */
  #ticked = new Set();
  /** @type {Control[]} */
  #controls = [];
  #key = "";

  constructor() {
    byId("show-table").onclick = () =>
      view.set({ table: view.get("table") ? null : "1", charts: null });
    byId("table-previous").onclick = () => this.#turnTo(this.#page - 1);
    byId("table-next").onclick = () => this.#turnTo(this.#page + 1);
    onRefresh(() => this.#fill());
  }

  /** @param {Entry[]} entries */
  show(entries, { fromTop = false } = {}) {
    this.#entries = entries;
    this.#turnTo(fromTop ? 0 : this.#page, { keepsTicks: !fromTop });
  }

  /** @param {number} page */
  #turnTo(page, { keepsTicks = false } = {}) {
    this.#page = Math.max(0, Math.min(page, Math.ceil(this.#entries.length / PAGE_SIZE) - 1));
    if (!keepsTicks) this.#ticked.clear();
    this.#fill();
  }

  #fill() {
    const isOn = Boolean(view.get("table")) && session.canWrite && !view.get("charts");
    byId("show-table").hidden = !session.canWrite;
    byId("show-table").ariaPressed = String(isOn);
    byId("table").hidden = !isOn;
    byId("gallery").inert = isOn || Boolean(view.get("charts"));
    if (!isOn || view.get("card")) return;

    const start = this.#page * PAGE_SIZE;
    const ids = this.#entries.slice(start, start + PAGE_SIZE).map(({ id }) => id);
    follow(ids);
    // A card that the search no longer shows must not be changed unseen.
    for (const id of this.#ticked) if (!ids.includes(id)) this.#ticked.delete(id);
    const key = JSON.stringify([formKey(), ids.map((id) => [id, writtenCard(id)?.rows.length])]);
    if (key !== this.#key) this.#build(ids);
    this.#key = key;
    for (const control of this.#controls) control.sync();
    const idsWidth = byId("cells").querySelector("th")?.offsetWidth;
    byId("cells").style.setProperty("--ids-width", `${idsWidth}px`);
    for (const box of byId("table").querySelectorAll("input.tick")) {
      const wanted = box.id === "tick-all" ? ids : [Number(box.id.replace("tick-", ""))];
      Object.assign(box, {
        checked: wanted.length > 0 && wanted.every((id) => this.#ticked.has(id)),
      });
    }

    const range = `${Math.min(start + 1, this.#entries.length)}–${start + ids.length}`;
    byId("table-page").textContent = `${range} of ${this.#entries.length.toLocaleString("en")}`;
    byId("table-previous").ariaDisabled = String(!start);
    byId("table-next").ariaDisabled = String(start + PAGE_SIZE >= this.#entries.length);
    byId("table-note").textContent =
      this.#ticked.size > 1
        ? `A value that you set in a ticked row is set on all ${count(this.#ticked.size, "ticked card")}.`
        : "Tick several cards to set a value on all of them at once.";
  }

  /** @param {number[]} ids */
  #build(ids) {
    const fields = editableFields();
    this.#controls = [];
    const heads = fields.map(({ label, type, name }) =>
      make(
        "th",
        { className: `is-${name === "name" ? name : type}`, scope: "col" },
        capitalised(label),
      ),
    );
    const rows = ids.flatMap((id) =>
      (writtenCard(id)?.rows ?? []).map((_, row) => {
        const face = row ? row - 1 : null;
        const open = () => view.set({ card: String(id), mode: null }, { remember: true });
        const head = row
          ? [make("span", { className: "muted" }, `Face ${row}`)]
          : [
              this.#tick(`tick-${id}`, `Card ${id}`, [id]),
              make(
                "button",
                { className: "quiet link", title: "Open this card", onclick: open },
                String(id),
              ),
            ];
        const cells = fields.map((field) =>
          make("td", {}, this.#control(field, { id, face, field: field.name })),
        );
        return make("tr", {}, make("th", { scope: "row" }, make("div", {}, ...head)), ...cells);
      }),
    );
    const corner = make(
      "th",
      {},
      make("div", {}, this.#tick("tick-all", "All the cards of this page", ids), "Id"),
    );
    refill(byId("cells"), [
      make("thead", {}, make("tr", {}, corner, ...heads)),
      make("tbody", {}, ...rows),
    ]);
  }

  /** @param {string} id @param {string} ariaLabel @param {number[]} cards */
  #tick(id, ariaLabel, cards) {
    const box = make("input", { id, ariaLabel, type: "checkbox", className: "tick" });
    box.onchange = () => {
      for (const card of cards) this.#ticked[box.checked ? "add" : "delete"](card);
      this.#fill();
    };
    return box;
  }

  /** @param {import("./inputs.js").Field} field @param {Slot} slot */
  #control(field, slot) {
    const index = this.#controls.length;
    const onDone = (/** @type {string} */ key) => {
      const below = this.#controls[index + editableFields().length];
      if (key === "Enter") below?.input.focus.focus();
    };
    const id = `cell-${slot.id}-${slot.face ?? "card"}-${field.name}`;
    const save = () => this.#save(slot);
    const giveUp = () => [slot, ...this.#sharing(slot)].forEach(revert);
    this.#controls.push(new Control(field, slot, { id, isCompact: true, save, giveUp, onDone }));
    return this.#controls[index].element;
  }

  /** The same cell of the other ticked rows. Each card keeps a name of its own. @param {Slot} slot */
  #sharing(slot) {
    const isShared = slot.face === null && slot.field !== "name" && this.#ticked.has(slot.id);
    const others = isShared ? [...this.#ticked].filter((id) => id !== slot.id) : [];
    return others.map((id) => ({ ...slot, id }));
  }

  /** @param {Slot} slot */
  #save(slot) {
    const typed = typedAt(slot);
    const isChanged = JSON.stringify(typed?.change.to) !== JSON.stringify(typed?.change.was);
    const others = isChanged && typed?.state !== "due" ? this.#sharing(slot) : [];
    type(others, typed?.change.to ?? null);
    commit([slot, ...others]);
  }
}
