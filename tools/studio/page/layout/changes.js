// Changing an element's values, each in the case or the style that gave it.

import { digits } from "../edit/geometry.js";
import { pending } from "../edit/pending.js";

/** @import { Shape } from "../edit/geometry.js" */
/** @import { Element, PropertyChange, Value } from "../edit/types.js" */

/** The values that the designer wants changed for one element alone, and not in its style. @type {Set<string>} */
const detached = new Set();

/** @param {Element} element @param {string} name */
const keyOf = (element, name) => JSON.stringify([element.here.at, name]);

/** The map that an edit of a value goes to. @param {Element} element @param {string} name */
export const targetOf = (element, name) =>
  (detached.has(keyOf(element, name)) ? null : element.properties[name]?.from) ?? element.here;

/** @param {Element} element @param {string} name */
export function toggleDetached(element, name) {
  if (!detached.delete(keyOf(element, name))) detached.add(keyOf(element, name));
}

/** The value as it is on show. @param {Element} element @param {string} name */
export function valueOf(element, name) {
  const change = /** @type {PropertyChange | undefined} */ (pending.get(keyOf(element, name)));
  return change ? change.to : (element.properties[name]?.value ?? null);
}

/** The box and the turn as they are on show. @param {Element} element @returns {Shape} */
export function shapeOf(element) {
  /** @param {Value | null | undefined} value @param {number} otherwise */
  const number = (value, otherwise) =>
    value && Number.isFinite(Number(value)) ? Number(value) : otherwise;
  const written = element.isInFlow
    ? [null, null, valueOf(element, "width"), valueOf(element, "height")]
    : valueOf(element, "box");
  const box = element.box.map((length, index) =>
    number(Array.isArray(written) ? written[index] : null, length),
  );
  return { box, rotate: number(valueOf(element, "rotate"), 0) };
}

/** Shows a value. `pending.commit` saves it. @param {Element} element @param {string} name @param {Value | null} to */
export function setValue(element, name, to) {
  const [property, target] = [element.properties[name], targetOf(element, name)];
  const was = target === (property.from ?? element.here) ? property.value : null;
  pending.set(keyOf(element, name), { do: "property", at: target.at, name, to, was }, () =>
    Object.assign(property, { value: to, from: target === element.here ? null : target }),
  );
}

/** A row or a column places its children, so only their sizes can be set. @param {Element} element @param {number[]} box */
export function setBox(element, box) {
  if (!element.isInFlow) return setValue(element, "box", box.map(digits));
  const before = shapeOf(element).box;
  if (box[2] !== before[2]) setValue(element, "width", digits(box[2]));
  if (box[3] !== before[3]) setValue(element, "height", digits(box[3]));
}

/** The least round length that can be seen on a card of some size. @param {number[]} size */
export const stepOf = (size) => 10 ** Math.floor(Math.log10(size[0] / 150));
