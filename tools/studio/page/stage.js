// One card's picture, with zoom, panning and a moving light.

import { pictureUrl } from "./api.js";
import { byId, clamp, make } from "./dom.js";
import { Light } from "./light.js";
import { Picture } from "./picture.js";

/** @import { Built, Card, Look } from "./types.js" */
/**
 * @typedef {object} Subject
 * @property {string} game
 * @property {Built} built
 * @property {number} rebuilt The revision of the build that the card is from.
 * @property {Card} card
 * @property {Look} look
 * @property {boolean} shines
 * @property {string} mode
 */

/** Matches the padding of #stage. */
const MARGIN = 24;
/** The Layout mode needs more, for the bleed and the handles. */
const LAYOUT_MARGIN = 44;
const ZOOM_STEP = Math.SQRT2;
const MIN_ZOOM = 0.25;
/** A pinch passes through many widths, and only the last is drawn. */
const SETTLE_MS = 80;
/** How long the light rests before a picture past `maxWidth` is baked for it. */
const REST_MS = 600;

export class Stage {
  #scroller = byId("stage");
  #face = byId("face");
  #note = byId("stage-note");
  #picture = new Picture(this.#face);
  /** @type {Subject | null} */
  #subject = null;
  /** 1 fits the card to the stage. */
  #zoom = 1;
  #timer = 0;
  /** The widest picture of this subject that has been shown. */
  #drawn = { key: "", width: 0 };
  #turn = 0;
  /** On a zoomed card the pointer pans, and the light stays so that the card stays sharp. */
  #light = new Light(
    () => Boolean(this.#subject?.shines) && this.#subject?.mode === "try" && this.#zoom <= 1,
    () => this.#followLight(),
  );
  #following = false;
  /** The preview that stands in for the card, or 0. It ends once the card is from the build `#previewUntil`. */
  #preview = 0;
  #previewUntil = Infinity;

  constructor() {
    byId("zoom-in").onclick = () => this.#zoomTo(this.#zoom * ZOOM_STEP);
    byId("zoom-out").onclick = () => this.#zoomTo(this.#zoom / ZOOM_STEP);
    byId("zoom-fit").onclick = () => this.#zoomTo(1);
    this.#face.ondblclick = (event) => this.#zoomTo(this.#zoom > 1 ? 1 : 2.5, event);
    this.#scroller.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.#face.onpointerdown = (event) =>
      this.#zoom > 1 && this.#face.setPointerCapture(event.pointerId);
    this.#face.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (this.#face.hasPointerCapture(pointerId)) this.#scroller.scrollBy(-movementX, -movementY);
    };
    new ResizeObserver(() => this.#zoomTo(this.#zoom)).observe(this.#scroller, {
      box: "border-box",
    });
  }

  /** @param {Subject | null} subject */
  show(subject) {
    const isOtherCard = subject?.card.id !== this.#subject?.card.id;
    if (isOtherCard || (subject?.rebuilt ?? 0) >= this.#previewUntil) this.#preview = 0;
    this.#subject = subject;
    this.#face.hidden = !subject;
    byId("elements").replaceChildren(...(subject?.look.bounds ? elementLabels(subject) : []));
    // The labels lie flat, so a card with bounds does too.
    this.#face.classList.toggle(
      "leans",
      Boolean(subject?.shines && subject.mode === "try" && !subject.look.bounds),
    );
    if (!subject) {
      this.#picture.clear();
      this.#drawn = { key: "", width: 0 };
    }
    this.#resize();
    this.#draw();
  }

  /** Draws the card with changes that are not saved, and waits until that is on show. @param {number} preview */
  async showPreview(preview) {
    if (!this.#subject) return;
    [this.#preview, this.#previewUntil] = [preview, Infinity];
    await this.#draw();
  }

  /** The preview stays until the card's own picture is from this build. @param {number} rebuilt */
  endPreview(rebuilt) {
    this.#previewUntil = rebuilt;
    if (this.#preview && this.#subject && this.#subject.rebuilt >= rebuilt)
      this.show(this.#subject);
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#zoomTo(this.#zoom * Math.exp(-clamp(event.deltaY, -30, 30) / 100), event);
  }

  /** Keeps the point under the pointer still. @param {number} zoom @param {MouseEvent} [pointer] */
  #zoomTo(zoom, pointer) {
    const stage = this.#scroller.getBoundingClientRect();
    const before = this.#face.getBoundingClientRect();
    const x = pointer?.clientX ?? stage.x + stage.width / 2;
    const y = pointer?.clientY ?? stage.y + stage.height / 2;
    this.#zoom = zoom;
    this.#resize();
    const after = this.#face.getBoundingClientRect();
    const scale = after.width / (before.width || 1);
    this.#scroller.scrollBy(
      after.x + (x - before.x) * scale - x,
      after.y + (y - before.y) * scale - y,
    );
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), SETTLE_MS);
  }

  /** Zoom stops at the widest picture that the server draws, so that the card is always sharp. */
  #resize() {
    if (!this.#subject) return;
    const { maxWidth, sharpWidths } = this.#subject.built;
    const { size } = this.#subject.card;
    const room = [this.#scroller.offsetWidth, this.#scroller.offsetHeight];
    const margin = this.#subject.mode === "layout" ? LAYOUT_MARGIN : MARGIN;
    const fit = Math.max(
      0.1,
      Math.min(...room.map((side, axis) => (side - 2 * margin) / size[axis])),
    );
    const widest = Math.max(maxWidth, ...sharpWidths) / devicePixelRatio;
    this.#zoom = clamp(this.#zoom, MIN_ZOOM, Math.max(1, widest / (fit * size[0])));
    if (Math.abs(this.#zoom - 1) < 0.01) this.#zoom = 1;
    const width = Math.floor(size[0] * fit * this.#zoom);
    this.#face.style.width = `${width}px`;
    this.#face.style.height = `${Math.round((width * size[1]) / size[0])}px`;
    this.#face.classList.toggle("zoomed", this.#zoom > 1);
    byId("zoom-fit").textContent = this.#zoom === 1 ? "Fit" : `${Math.round(this.#zoom * 100)}%`;
  }

  /** One picture is on its way at a time, and the next is for wherever the light is by then. */
  async #followLight() {
    if (this.#following) return;
    this.#following = true;
    this.#note.textContent = "";
    for (let tilt = NaN; this.#subject && tilt !== this.#light.tilt;) {
      tilt = this.#light.tilt;
      this.#turn++;
      clearTimeout(this.#timer);
      await this.#showAt(this.#subject, Math.min(this.#pixels, this.#subject.built.maxWidth));
    }
    this.#following = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(), REST_MS);
  }

  /** The card's width on the screen. */
  get #pixels() {
    return Math.max(1, Math.round(this.#face.offsetWidth * devicePixelRatio));
  }

  /** @param {Subject} subject @param {number} width */
  #url({ game, card, look, shines }, width) {
    const [tilt, preview] = [shines ? this.#light.tilt : 0, this.#preview];
    return pictureUrl(game, preview ? { ...card, stamp: "" } : card, width, {
      ...look,
      tilt,
      preview,
    });
  }

  /** @param {Subject} subject @param {number} width */
  async #showAt(subject, width) {
    const key = this.#url(subject, 0);
    const shown = await this.#picture.show(this.#url(subject, width), subject.card.name);
    if (shown) this.#drawn = { key, width };
    return shown;
  }

  /** Past `maxWidth` a bake takes seconds, so the quick picture stands in, scaled. */
  async #draw() {
    const [turn, subject] = [++this.#turn, this.#subject];
    this.#note.textContent = "";
    if (!subject) return;
    const [built, key, wanted] = [subject.built, this.#url(subject, 0), this.#pixels];
    const show = (/** @type {number} */ width) => this.#showAt(subject, width);
    const sharp = built.sharpWidths.find((width) => width >= wanted) ?? built.sharpWidths.at(-1);
    if (wanted <= built.maxWidth || !sharp || this.#preview) {
      return void (await show(Math.min(wanted, built.maxWidth)));
    }

    if (this.#drawn.key !== key || this.#drawn.width < built.maxWidth) await show(built.maxWidth);
    if (turn !== this.#turn) return;
    if (this.#drawn.key === key && this.#drawn.width >= sharp) return this.#picture.cancel();
    this.#note.textContent = "Sharpening…";
    const shown = await show(sharp);
    if (turn !== this.#turn) return;
    this.#note.textContent = shown ? "" : "Scaled up, as the sources cannot be baked now";
  }
}

/** Boxes that name each element under the pointer. @param {Subject} subject */
function elementLabels({ card }) {
  const area = (/** @type {Card["elements"][0]} */ { box }) => box[2] * box[3];
  const smallestOnTop = card.elements.toSorted((a, b) => area(b) - area(a));
  return smallestOnTop.map(({ name, box, size }) => {
    const facts = [name, `[${box.map(rounded).join(", ")}]`, size ? `size ${rounded(size)}` : ""];
    const outline = make("div", {}, make("span", {}, facts.filter(Boolean).join("  ")));
    const [left, top, width, height] = box.map(
      (at, axis) => `${(100 * at) / card.size[axis % 2]}%`,
    );
    Object.assign(outline.style, { left, top, width, height });
    return outline;
  });
}

/** @param {number} number */
const rounded = (number) => Math.round(number * 100) / 100;
