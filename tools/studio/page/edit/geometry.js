// Where an element lies on the card, and on the screen.

import { byId } from "../dom.js";

/** @import { Element } from "./types.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{box: number[], rotate: number}} Shape An element's box and its own turn. */

/** @param {Point} point @param {number} degrees Clockwise. @returns {Point} */
export function turned({ x, y }, degrees) {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((degrees * Math.PI) / 180));
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** The centre of a box on the card. @param {Element} element @param {number[]} box @returns {Point} */
export function centerOf({ corner, containerRotate }, [x, y, width, height]) {
  const center = turned({ x: x + width / 2, y: y + height / 2 }, containerRotate);
  return { x: corner[0] + center.x, y: corner[1] + center.y };
}

/**
 * Lays something over an element of the card.
 * @param {HTMLElement} overlay @param {number[]} size The card's. @param {Element} element @param {Shape} [shape]
 */
export function cover(overlay, size, element, { box, rotate } = element) {
  const center = centerOf(element, box);
  const [left, top, width, height] = [
    center.x - box[2] / 2,
    center.y - box[3] / 2,
    box[2],
    box[3],
  ].map((length, index) => `${(100 * length) / size[index % 2]}%`);
  Object.assign(overlay.style, {
    left,
    top,
    width,
    height,
    rotate: `${rotate + element.containerRotate}deg`,
  });
}

/** How many card units one pixel of the screen is. @param {number[]} size */
export const unitsPerPixel = (size) => size[0] / byId("face").offsetWidth;

/** Where the pointer is on the card. @param {MouseEvent} event @param {number[]} size @returns {Point} */
export function pointerOn({ clientX, clientY }, size) {
  const [{ x, y }, scale] = [byId("face").getBoundingClientRect(), unitsPerPixel(size)];
  return { x: (clientX - x) * scale, y: (clientY - y) * scale };
}

/** @param {Element} element */
export const areaOf = ({ box }) => box[2] * box[3];

/** A number as it is to be written. @param {number} number */
export const digits = (number) => String(Number(number.toFixed(3)));

/**
 * Follows a drag to its end. A press that hardly moves is no drag, and Escape gives one up.
 * @param {PointerEvent} start
 * @param {{move: (event: PointerEvent) => void, end: () => void, cancel: () => void}} listener
 */
export function drag(start, { move, end, cancel }) {
  const DEAD_PIXELS = 3;
  const controller = new AbortController();
  const options = { signal: controller.signal, capture: true };
  let hasMoved = false;
  const finish = (/** @type {() => void} */ act) => {
    controller.abort();
    if (hasMoved) act();
  };
  addEventListener(
    "pointermove",
    (event) => {
      hasMoved ||=
        Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DEAD_PIXELS;
      if (hasMoved) move(event);
    },
    options,
  );
  addEventListener("pointerup", () => finish(end), options);
  addEventListener("pointercancel", () => finish(cancel), options);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      finish(cancel);
    },
    options,
  );
}

/** The way that an arrow key points. @param {string} key @returns {Point | undefined} */
export const arrow = (key) =>
  ({
    ArrowLeft: { x: -1, y: 0 },
    ArrowRight: { x: 1, y: 0 },
    ArrowUp: { x: 0, y: -1 },
    ArrowDown: { x: 0, y: 1 },
  })[key];
