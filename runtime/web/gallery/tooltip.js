// Explains the keyword under the pointer, or all those of the card that has the focus.

/** @import { CardElement } from "../js/element.js" */
/** @import { WorkerDatabase } from "../js/remote.js" */
/** @import { Rect, Span } from "../js/types.js" */

// These are in CSS pixels.
const TEXT_SIZE = 17;
const TEXT_WIDTH = 280;
const MARGIN = 8;

export class Tooltip {
  #box;
  #db;
  /** It counts what has been asked for, so that a late picture is dropped. */
  #turn = 0;

  /**
   * @param {HTMLElement} box
   * @param {WorkerDatabase} db
   */
  constructor(box, db) {
    this.#box = box;
    this.#db = db;
    addEventListener("scroll", () => this.#box.matches("[data-follows=pointer]") && this.hide());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.hide());
  }

  /** @param {CardElement} card */
  follow(card) {
    card.addEventListener("spanchange", (event) => {
      const span = /** @type {CustomEvent<Span | null>} */ (event).detail;
      if (span?.kind === "keyword") this.#show(card, span);
      else this.hide();
    });
    card.addEventListener("focus", () => this.#show(card, null));
    card.addEventListener("blur", () => this.hide());
  }

  hide() {
    this.#turn++;
    this.#box.hidden = true;
  }

  /**
   * @param {CardElement} card
   * @param {Span | null} span
   */
  async #show(card, span) {
    this.hide();
    const [turn, values] = [this.#turn, card.cardData];
    const keywords = values?.keywords.filter(
      (own) => own.reminder && (!span || own.name === span.name),
    );
    if (!values || !keywords?.length) return;
    const text = keywords.map((own) => `<b>${own.text}</b>\n${own.reminder}`).join("\n");
    const [size, width] = [TEXT_SIZE, TEXT_WIDTH].map((own) => Math.round(own * devicePixelRatio));
    const language = card.getAttribute("language") || undefined;
    const drawn = this.#db.call(language, "renderText", text, size, {
      width,
      color: [245, 243, 238, 255],
    });
    // A tooltip that cannot be fetched is simply not shown. The next hover tries again.
    const picture = await drawn.catch(() => null);
    if (!picture || turn !== this.#turn) return;
    const canvas = Object.assign(document.createElement("canvas"), {
      width: picture.width,
      height: picture.height,
    });
    canvas.getContext("2d")?.putImageData(new ImageData(picture.data, picture.width), 0, 0);
    canvas.style.width = `${picture.width / devicePixelRatio}px`;
    canvas.textContent = keywords
      .map((own) => `${own.text}: ${own.reminder}`)
      .join(" ")
      .replace(/<[^>]*>/g, "");
    this.#box.replaceChildren(canvas);
    this.#box.hidden = false;
    this.#box.dataset.follows = span ? "pointer" : "focus";
    card.setAttribute("aria-describedby", this.#box.id);
    const middle = { x: 0, y: values.height / 2, width: values.width, height: 0 };
    this.#place(card.getBoundingClientRect(), values.width, span?.bounds ?? middle);
  }

  /**
   * Puts the box above some part of a card, and inside the window.
   * @param {DOMRect} card
   * @param {number} units The card's width in card units.
   * @param {Rect} part
   */
  #place(card, units, part) {
    const scale = card.width / units;
    const { offsetWidth, offsetHeight, style } = this.#box;
    const left = card.left + (part.x + part.width / 2) * scale - offsetWidth / 2;
    const top = card.top + part.y * scale - offsetHeight - MARGIN;
    const right = document.documentElement.clientWidth - offsetWidth - MARGIN;
    style.left = `${Math.round(Math.max(MARGIN, Math.min(left, right)))}px`;
    style.top = `${Math.round(Math.max(MARGIN, top))}px`;
  }
}
