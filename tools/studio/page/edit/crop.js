// Dragging and zooming a card's picture in its window.

import { byId, clamp } from "../dom.js";
import { arrow, digits, drag, turned, unitsPerPixel } from "./geometry.js";
import { pending } from "./pending.js";

/** @import { Point } from "./geometry.js" */
/** @import { Art, Crop, CropChange, Element } from "./types.js" */
/** @typedef {{focus: number[], zoom: number}} Framing */

const MAX_ZOOM = 8;
const KEY_ZOOM = 1.1;
/** An arrow key moves the picture by this share of its window. */
const KEY_STEP = 0.02;

/** @param {Art} art */
const keyOf = (art) => `crop ${art.picture}`;

/** The crop as it is on show. @param {Art} art @returns {Framing} */
function framingOf(art) {
  const to = /** @type {CropChange | undefined} */ (pending.get(keyOf(art)))?.to;
  return to ? framingFrom(to) : art;
}

/** @param {Crop} crop @returns {Framing} */
const framingFrom = ({ focus, zoom }) => ({
  focus: [focus ?? ["0.5", "0.5"]].flat().map(Number),
  zoom: Number(zoom ?? 1),
});

/** @param {Art} art @param {Crop} to */
function setCrop(art, to) {
  const change = /** @type {CropChange} */ ({
    do: "crop",
    picture: art.picture,
    to,
    was: art.written,
  });
  pending.set(keyOf(art), change, () => Object.assign(art, framingFrom(to), { written: to }));
}

/**
 * Moves the picture by some card units from a framing, and zooms it. Its edges stop at the window's.
 * @param {Element} element @param {Framing} from @param {Point} by @param {number} zoom
 */
function reframe({ art, box }, from, by, zoom) {
  if (!art) return;
  const height = Math.max(box[3], box[2] / art.aspect) * clamp(zoom, 1, MAX_ZOOM);
  const focus = [height * art.aspect, height].map((side, axis) => {
    const half = Math.min(0.5, box[2 + axis] / side / 2);
    const within = (/** @type {number} */ share) => clamp(share, half, 1 - half);
    return digits(within(within(from.focus[axis]) - [by.x, by.y][axis] / side));
  });
  const written = Number(clamp(zoom, 1, MAX_ZOOM).toFixed(2));
  setCrop(art, { focus, zoom: written > 1 ? String(written) : null });
}

/** @param {Element} element @param {(zoom: number) => number} change */
function zoomBy(element, change) {
  if (!element.art) return;
  const from = framingOf(element.art);
  reframe(element, from, { x: 0, y: 0 }, change(from.zoom));
  pending.commitSoon();
}

/** @param {HTMLElement} spot @param {() => {element: Element, size: number[]}} subject */
export function makeCroppable(spot, subject) {
  spot.onpointerdown = (start) => {
    const { element, size } = subject();
    if (!element.art || start.button) return;
    start.stopPropagation();
    const [from, scale] = [{ ...framingOf(element.art) }, unitsPerPixel(size)];
    const move = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const by = { x: (clientX - start.clientX) * scale, y: (clientY - start.clientY) * scale };
      reframe(element, from, turned(by, -element.rotate - element.containerRotate), from.zoom);
    };
    drag(start, { move, end: () => pending.commit(), cancel: () => pending.clear() });
  };
  spot.onwheel = (event) => {
    // Until the picture has been clicked, the wheel scrolls the page as it does elsewhere.
    if (document.activeElement !== spot || event.ctrlKey || !subject().element.art) return;
    event.preventDefault();
    zoomBy(subject().element, (zoom) => zoom * Math.exp(-clamp(event.deltaY, -60, 60) / 500));
  };
  spot.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const { element } = subject();
    const [way, factor] = [
      arrow(event.key),
      { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM }[event.key],
    ];
    if (!element.art || event.ctrlKey || event.metaKey || !(way || factor)) return;
    event.preventDefault();
    const [from, step] = [framingOf(element.art), element.box[2] * KEY_STEP];
    reframe(
      element,
      from,
      { x: (way?.x ?? 0) * step, y: (way?.y ?? 0) * step },
      from.zoom * (factor ?? 1),
    );
    pending.commitSoon();
  };
}

/** The slider and the button in the card's panel. @param {Element | undefined} element */
export function showCrop(element) {
  const art = element?.art;
  byId("crop").hidden = !art;
  if (!element || !art) return;
  const slider = byId("crop-zoom", HTMLInputElement);
  const { zoom } = framingOf(art);
  slider.value = String(Math.log2(zoom));
  slider.ariaValueText = byId("crop-figure").textContent = `${Math.round(zoom * 100)}%`;
  slider.oninput = () => zoomBy(element, () => 2 ** slider.valueAsNumber);
  byId("crop-reset").ariaDisabled = String(!art.written.focus && !art.written.zoom);
  byId("crop-reset").onclick = () => {
    setCrop(art, { focus: null, zoom: null });
    pending.commit();
  };
}
