// Picking an element on the card, and moving, resizing and turning it there.

import { byId, make } from "../dom.js";
import {
  areaOf,
  arrow,
  centerOf,
  cover,
  digits,
  drag,
  pointerOn,
  turned,
  unitsPerPixel,
} from "../edit/geometry.js";
import { pending } from "../edit/pending.js";
import { setBox, setValue, shapeOf, stepOf } from "./changes.js";
import { nearestLine, snapLines } from "./snap.js";

/** @import { Point, Shape } from "../edit/geometry.js" */
/** @import { Element, Outline } from "../edit/types.js" */

const SNAP_PIXELS = 6;
/** A turn is drawn to each multiple of this that it comes near. With Shift, it goes by them alone. */
const SNAP_DEGREES = 15;
const NEAR_DEGREES = 2;
const LARGE_STEP = 10;
/** Each handle's name, and the sides of the box that it moves. */
const HANDLES = {
  nw: [-1, -1],
  n: [0, -1],
  ne: [1, -1],
  e: [1, 0],
  se: [1, 1],
  s: [0, 1],
  sw: [-1, 1],
  w: [-1, 0],
};

/** @param {Element} element @param {Point} point */
function holds(element, point) {
  const { box, rotate } = shapeOf(element);
  const center = centerOf(element, box);
  const { x, y } = turned(
    { x: point.x - center.x, y: point.y - center.y },
    -rotate - element.containerRotate,
  );
  return Math.abs(x) <= box[2] / 2 && Math.abs(y) <= box[3] / 2;
}

export class Handles {
  #layer = byId("handles");
  #frame = byId("selection");
  #hover = byId("hover");
  /** @type {Outline | null} */
  #outline = null;
  /** @type {Element | undefined} */
  #selected;

  /** @param {(element: Element | undefined) => void} select */
  constructor(select) {
    this.select = select;
    for (const [name, sides] of Object.entries(HANDLES)) {
      const onpointerdown = (/** @type {PointerEvent} */ event) =>
        this.#start(event, this.#resizer(sides));
      this.#frame.append(make("div", { id: `handle-${name}`, className: "handle", onpointerdown }));
    }
    byId("handle-turn").onpointerdown = (event) => this.#start(event, this.#turner());
    this.#layer.onpointerdown = (event) => this.#press(event);
    this.#layer.ondblclick = (event) => event.stopPropagation();
    this.#layer.onpointermove = (event) =>
      this.highlight(event.buttons ? undefined : this.#elementAt(event));
    this.#layer.onpointerleave = () => this.highlight(undefined);
  }

  /** @param {Outline | null} outline @param {Element | undefined} selected */
  show(outline, selected) {
    [this.#outline, this.#selected] = [outline, selected];
    this.#layer.hidden = !outline;
    this.#frame.hidden = !selected || !areaOf(selected);
    if (!outline) return;
    /** @param {string} id @param {number | null} inset */
    const showGuide = (id, inset) => {
      byId(id).hidden = !inset;
      byId(id).style.inset = outline.size
        .toReversed()
        .map((side) => `${(100 * (inset ?? 0)) / side}%`)
        .join(" ");
    };
    showGuide("safe-zone", outline.safe);
    showGuide("bleed-line", -outline.bleed);
    if (selected) cover(this.#frame, outline.size, selected, shapeOf(selected));
    this.#frame.classList.toggle("in-flow", Boolean(selected?.isInFlow));
  }

  /** @param {Element | undefined} element */
  highlight(element) {
    this.#hover.hidden = !element || element === this.#selected || !element.isDrawn;
    if (element && this.#outline) cover(this.#hover, this.#outline.size, element);
  }

  /** Arrows move the element, and with Alt they resize it. Gives whether the key was used. @param {KeyboardEvent} event */
  nudge({ key, shiftKey, altKey }) {
    const [way, element] = [arrow(key), this.#selected];
    if (!way || !element || !this.#outline) return false;
    const step = stepOf(this.#outline.size) * (shiftKey ? LARGE_STEP : 1);
    const [x, y, width, height] = shapeOf(element).box;
    const by = turned({ x: way.x * step, y: way.y * step }, -element.containerRotate);
    const resized = [
      x,
      y,
      Math.max(step, width + way.x * step),
      Math.max(step, height + way.y * step),
    ];
    setBox(element, altKey ? resized : [x + by.x, y + by.y, width, height]);
    pending.commitSoon();
    return true;
  }

  /** The smallest element under the pointer. The picked one stays, unless a much smaller one is there. @param {MouseEvent} event */
  #elementAt(event) {
    if (!this.#outline) return undefined;
    const point = pointerOn(event, this.#outline.size);
    const under = this.#outline.elements.filter(
      (one) => (one.isDrawn || one === this.#selected) && holds(one, point),
    );
    const [smallest] = under.toReversed().sort((a, b) => areaOf(a) - areaOf(b));
    const picked = under.find((one) => one === this.#selected);
    return picked && (picked.kind === "group" || areaOf(smallest) * 4 > areaOf(picked))
      ? picked
      : smallest;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    let element = this.#elementAt(event);
    if (event.button) return;
    this.select(element);
    this.highlight(undefined);
    // A child of a row or a column cannot move by itself, so a drag takes its container.
    while (element?.isInFlow && element.parent !== null)
      element = this.#outline?.elements[element.parent];
    if (element) this.#start(event, this.#mover(), element);
  }

  /**
   * @typedef {(element: Element, from: Shape, by: Point, event: PointerEvent) => void} Dragger
   * @param {PointerEvent} start @param {Dragger} dragger
   */
  #start(start, dragger, element = this.#selected) {
    if (!element || !this.#outline || start.button) return;
    start.stopPropagation();
    const [from, scale] = [shapeOf(element), unitsPerPixel(this.#outline.size)];
    const move = (/** @type {PointerEvent} */ event) => {
      if (!this.#selected || this.#selected.case.element !== element.case.element)
        this.select(element);
      const by = {
        x: (event.clientX - start.clientX) * scale,
        y: (event.clientY - start.clientY) * scale,
      };
      dragger(this.#selected ?? element, from, by, event);
    };
    const finish = (/** @type {() => void} */ act) => () => {
      byId("snap-x").hidden = byId("snap-y").hidden = true;
      act();
    };
    drag(start, {
      move,
      end: finish(() => pending.commit()),
      cancel: finish(() => pending.clear()),
    });
  }

  /**
   * How far some places of a box go along one axis: onto a line if one is near, or else by a round length.
   * @param {Element} element @param {0 | 1} axis @param {number[]} places @param {number} by @param {boolean} isFree
   */
  #snapped(element, axis, places, by, isFree) {
    if (!this.#outline) return by;
    const { size } = this.#outline;
    const moved = isFree ? [] : places.map((place) => place + by);
    const near = nearestLine(
      moved,
      snapLines(this.#outline, element)[axis],
      SNAP_PIXELS * unitsPerPixel(size),
    );
    const guide = byId(axis ? "snap-y" : "snap-x");
    guide.hidden = !near;
    guide.style[axis ? "top" : "left"] = `${(100 * (near?.line ?? 0)) / size[axis]}%`;
    return near ? by + near.shift : Math.round(by / stepOf(size)) * stepOf(size);
  }

  /** Shift keeps to one axis, and Alt turns snapping off. @returns {Dragger} */
  #mover() {
    return (element, { box, rotate }, by, { shiftKey, altKey }) => {
      const center = centerOf(element, box);
      const shares = (rotate + element.containerRotate) % 180 === 0 ? [-0.5, 0, 0.5] : [0];
      const [x, y] = /** @type {const} */ ([0, 1]).map((axis) => {
        const [along, across] = axis ? [by.y, by.x] : [by.x, by.y];
        const isHeld = shiftKey && Math.abs(along) < Math.abs(across);
        const places = shares.map((share) => (axis ? center.y : center.x) + share * box[2 + axis]);
        return this.#snapped(element, axis, places, isHeld ? 0 : along, altKey || isHeld);
      });
      const shift = turned({ x, y }, -element.containerRotate);
      setBox(element, [box[0] + shift.x, box[1] + shift.y, box[2], box[3]]);
    };
  }

  /** The opposite side stays where it is. Shift keeps the box's shape. @param {number[]} sides @returns {Dragger} */
  #resizer(sides) {
    return (element, { box, rotate }, by, { shiftKey, altKey }) => {
      const [center, angle] = [centerOf(element, box), rotate + element.containerRotate];
      const along = turned(by, -angle);
      const least = stepOf(this.#outline?.size ?? [1]);
      const size = /** @type {const} */ ([0, 1]).map((axis) => {
        const edge = (axis ? center.y : center.x) + (sides[axis] * box[2 + axis]) / 2;
        const isFree = altKey || shiftKey || angle % 360 !== 0 || !sides[axis];
        const shift = this.#snapped(element, axis, [edge], axis ? along.y : along.x, isFree);
        return Math.max(least, box[2 + axis] + sides[axis] * shift);
      });
      if (shiftKey && sides[0] && sides[1]) size[1] = (size[0] * box[3]) / box[2];
      const shift = turned(
        { x: (sides[0] * (size[0] - box[2])) / 2, y: (sides[1] * (size[1] - box[3])) / 2 },
        rotate,
      );
      setBox(element, [
        box[0] + shift.x + (box[2] - size[0]) / 2,
        box[1] + shift.y + (box[3] - size[1]) / 2,
        ...size,
      ]);
    };
  }

  /** @returns {Dragger} */
  #turner() {
    return (element, { box }, _, event) => {
      const [center, pointer] = [
        centerOf(element, box),
        pointerOn(event, this.#outline?.size ?? [1]),
      ];
      const angle =
        (Math.atan2(pointer.x - center.x, center.y - pointer.y) * 180) / Math.PI -
        element.containerRotate;
      const round = Math.round(angle / SNAP_DEGREES) * SNAP_DEGREES;
      const snaps = event.shiftKey || (!event.altKey && Math.abs(angle - round) < NEAR_DEGREES);
      const degrees = (snaps ? round : Math.round(angle)) % 360;
      // With no key, a case would have the turn of its element again.
      setValue(
        element,
        "rotate",
        degrees || element.properties.rotate.from ? digits(degrees) : null,
      );
    };
  }
}
