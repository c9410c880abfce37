// One field of one card: its label, its input, and what is wrong with its value.

import { capitalised, make } from "../dom.js";
import { showProblems } from "../widgets.js";
import { inputFor } from "./inputs.js";
import { session } from "./session.js";
import { commit, problemsAt, revert, savedAt, type, typedAt } from "./values.js";

/** @import { Field } from "./inputs.js" */
/** @import { Slot } from "./values.js" */

/** For these, a control shows the value as the game spells it, and not as the file does. */
const CHOSEN = ["enum", "boolean", "set", "list"];

/** The fields that a card can be given, with their labels in the page's language. @returns {Field[]} */
export function editableFields() {
  return (session.form?.fields ?? []).flatMap((field) => {
    const built = session.game?.built?.fields.find(({ name }) => name === field.name);
    return built ? [{ ...field, label: built.label, choices: built.choices }] : [];
  });
}

/** While this stays the same, controls need not be made again. */
export function formKey() {
  const { symbols, tags } = session.form ?? {};
  return JSON.stringify([session.name, session.lang, editableFields(), symbols, tags]);
}

export class Control {
  #note = make("div", { className: "problems", role: "status" });

  /**
   * @param {Field} field
   * @param {Slot} slot
   * @param {object} options
   * @param {string} options.id The id of its input.
   * @param {boolean} [options.isCompact]
   * @param {(slot: Slot) => void} [options.save] Takes the place of saving this field alone.
   * @param {(slot: Slot) => void} [options.giveUp] Takes the place of reverting this field alone.
   * @param {(key: string) => void} [options.onDone] Hears Enter and Escape.
   */
  constructor(
    field,
    slot,
    { id, isCompact = false, save = (one) => commit([one]), giveUp = revert, onDone },
  ) {
    this.field = field;
    this.slot = slot;
    const choose = (/** @type {import("./types.js").Value | null} */ value) => {
      type([slot], value);
      save(slot);
    };
    this.input = inputFor(field, { type: (value) => type([slot], value), choose }, isCompact);
    const { focus, parts, buttons = [] } = this.input;
    focus.id = id;
    this.#note.id = `${id}-problems`;
    focus.setAttribute("aria-describedby", this.#note.id);

    const label = make("label", { htmlFor: id, title: field.help ?? "" }, capitalised(field.label));
    if (isCompact) focus.ariaLabel = label.textContent;
    else if (session.lang && field.isTranslated)
      label.append(make("span", { className: "tag" }, session.lang));
    const bar = make(
      "div",
      { className: "buttons", hidden: isCompact || !buttons.length },
      ...buttons,
    );
    // A click on a button must leave the caret where it is.
    bar.onpointerdown = (event) => event.preventDefault();
    this.body = make("div", { className: "input" }, ...parts);
    const children = [...(isCompact ? [] : [label]), this.body, bar, this.#note];
    this.element = make("div", { className: `control is-${field.type}` }, ...children);

    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      // Turning to another window, such as an editor, is not leaving the field.
      const isLeft =
        document.hasFocus() && !this.element.contains(/** @type {Node} */ (relatedTarget));
      if (isLeft && typedAt(slot)?.state === "typing") save(slot);
    });
    this.element.addEventListener("keydown", (event) => {
      const isSave = event.key === "s" && (event.ctrlKey || event.metaKey);
      const isEnter =
        event.key === "Enter" && !event.shiftKey && !(event.target instanceof HTMLButtonElement);
      if (event.isComposing) return;
      if (isEnter || isSave) save(slot);
      else if (event.key === "Escape" && (typedAt(slot) || onDone)) giveUp(slot);
      else return;
      event.preventDefault();
      if (!isSave) onDone?.(event.key);
    });
  }

  /** Brings it into line with the file, and with what has been typed. */
  sync() {
    const [typed, { written, value }] = [typedAt(this.slot), savedAt(this.slot)];
    const saved =
      written !== null && CHOSEN.includes(this.field.type) ? (value ?? written) : written;
    const isTranslation = session.lang && this.field.isTranslated;
    this.input.show(
      typed ? typed.change.to : saved,
      written === null || isTranslation ? value : null,
    );
    const problems = problemsAt(this.slot);
    const isHeldBack = typed?.state === "refused" && !problems.some(({ isError }) => isError);
    showProblems(
      this.#note,
      isHeldBack ? [{ message: "not saved yet", isError: false }] : problems,
      this.slot.id,
    );
    this.input.focus.ariaInvalid = String(problems.some(({ isError }) => isError));
    this.element.dataset.state = typed?.state ?? "";
  }
}
