// `<cardpress-card>`, which shows one card. Importing this file defines it.

import { CardpressError } from "./error.js";
import { openInWorker } from "./remote.js";

export { openInWorker };

/** @import { Card, CardOptions, Layout, Span } from "./types.js" */

/** No screen shows a card wider than this, and a wider one would take a phone's memory. */
const MAX_WIDTH = 4096;

const STYLE = `
  :host { display: inline-block; position: relative; width: 250px; vertical-align: top; }
  :host([hidden]), [hidden] { display: none !important; }
  canvas { display: block; width: 100%; aspect-ratio: 5 / 7; }
  canvas.blank { background: #8882; border-radius: 4%; }
  .words { position: absolute; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .problem { position: absolute; inset: 0; display: grid; place-content: center; justify-items: center;
    gap: 0.75em; padding: 1em; font-size: 0.8em; text-align: center; overflow-wrap: anywhere; }
  button { font: inherit; }
`;

/**
 * One card, as wide as its box. Its events are `load`, `error`, and `spanchange`, whose `detail` is
 * the span under the pointer, or null.
 */
export class CardElement extends HTMLElement {
  static observedAttributes =
    "src patches card language finish card-style side art back modifications live".split(" ");

  #canvas = document.createElement("canvas");
  #words = document.createElement("div");
  #problem = document.createElement("div");
  #message = document.createElement("span");
  /** It ends all that the element listens to outside itself. */
  #connection = new AbortController();
  #pixelWidth = 0;
  #isNearScreen = false;
  #tilt = 0;
  #isDrawing = false;
  #needsDrawing = false;
  #needsReading = true;
  #hasLoaded = false;
  /** @type {{ card: Card, layout: Layout } | null} */
  #shown = null;
  /** @type {Span | null} */
  #span = null;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const retry = document.createElement("button");
    retry.textContent = "Try again";
    retry.addEventListener("click", () => this.redraw());
    this.#canvas.className = "blank";
    this.#canvas.ariaHidden = "true";
    this.#words.className = "words";
    Object.assign(this.#problem, { className: "problem", hidden: true });
    this.#problem.append(this.#message, retry);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#canvas, this.#words, this.#problem);
    this.attachInternals().role = "group";
    this.addEventListener("pointermove", (event) => this.#point(event));
    this.addEventListener("pointerleave", () => this.#setSpan(null));
  }

  /** The card that it shows, as `Database.card` gives it, once it has read that. */
  get cardData() {
    return this.#shown?.card ?? null;
  }

  /** Reads the card and draws it again, as after an error. */
  redraw() {
    this.#needsReading = true;
    this.#requestDraw();
  }

  connectedCallback() {
    this.#connection.abort();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#observe(signal);
    this.redraw();
    if (!this.getAttribute("src")) return;
    const db = this.#database();
    db.addEventListener("change", () => this.redraw(), { signal });
    if (this.hasAttribute("live")) db.follow(signal);
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (!this.isConnected) return;
    if (["src", "patches", "live"].includes(name)) this.connectedCallback();
    else this.redraw();
  }

  /**
   * Follows the box's size in the screen's own pixels, and whether it is near the screen.
   * @param {AbortSignal} signal
   */
  #observe(signal) {
    const resized = new ResizeObserver(([entry]) => {
      const estimate = Math.round(entry.contentRect.width * devicePixelRatio);
      const exact = entry.devicePixelContentBoxSize?.[0].inlineSize;
      // A browser that emulates another screen's density does not count that in the exact size.
      const width = Math.min(Math.abs(exact - estimate) <= 1 ? exact : estimate, MAX_WIDTH);
      if (width === this.#pixelWidth) return;
      this.#pixelWidth = width;
      this.#requestDraw();
    });
    const hasExactSize = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    resized.observe(this.#canvas, {
      box: hasExactSize ? "device-pixel-content-box" : "content-box",
    });
    /** @param {IntersectionObserverEntry[]} entries */
    const scroll = (entries) => {
      this.#isNearScreen = entries[entries.length - 1].isIntersecting;
      if (this.#isNearScreen) this.#requestDraw();
      // A long page would run out of memory if each card kept its pixels.
      else this.#canvas.width = 0;
    };
    const scrolled = new IntersectionObserver(scroll, { rootMargin: "50%" });
    scrolled.observe(this);
    signal.addEventListener("abort", () => [resized, scrolled].forEach((own) => own.disconnect()));
  }

  #database() {
    return openInWorker(this.getAttribute("src") ?? "", this.#list("patches", /\s+/));
  }

  /**
   * @param {string} name
   * @param {RegExp} separator
   */
  #list(name, separator) {
    return (this.getAttribute(name) ?? "").trim().split(separator).filter(Boolean);
  }

  /** @returns {CardOptions} */
  #options() {
    return {
      modifications: this.#list("modifications", /\s*;\s*/),
      side: Number(this.getAttribute("side")),
      art: Number(this.getAttribute("art")),
      back: this.hasAttribute("back"),
      style: this.getAttribute("card-style") || undefined,
      finish: this.getAttribute("finish") || undefined,
      tilt: this.#tilt,
    };
  }

  /** One draw is under way at a time. Whatever changes meanwhile makes one more. */
  async #requestDraw() {
    this.#needsDrawing = true;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    // Attributes that are set together are read together.
    await null;
    while (this.#needsDrawing && this.isConnected) {
      this.#needsDrawing = false;
      await this.#draw().catch((error) => this.#fail(error));
    }
    this.#isDrawing = false;
  }

  async #draw() {
    if (!this.getAttribute("src") || !this.getAttribute("card")) return this.#clear();
    const [db, options] = [this.#database(), this.#options()];
    const id = Number(this.getAttribute("card"));
    const language = this.getAttribute("language") || undefined;
    if (this.#needsReading) {
      this.#needsReading = false;
      const [card, layout] = await Promise.all([
        db.call(language, "card", id, options),
        db.call(language, "layout", id, options),
      ]);
      if (card) this.#describe(card, layout, language);
    }
    if (!this.#isNearScreen || this.#pixelWidth === 0) return;
    const { data, width, height } = await db.call(
      language,
      "render",
      id,
      this.#pixelWidth,
      options,
    );
    // A picture of what the element was told to show before would be the wrong card.
    if (this.#needsReading) return;
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
    }
    this.#canvas.getContext("2d")?.putImageData(new ImageData(data, width, height), 0, 0);
    this.#canvas.className = "";
    this.#problem.hidden = true;
    if (this.#hasLoaded) return;
    this.#hasLoaded = true;
    this.dispatchEvent(new Event("load"));
  }

  /**
   * Takes the card's shape, and gives screen readers each text that it prints.
   * @param {Card} card
   * @param {Layout} layout
   * @param {string | undefined} language
   */
  #describe(card, layout, language) {
    this.#shown = { card, layout };
    this.#hasLoaded = false;
    this.#canvas.style.aspectRatio = `${layout.width} / ${layout.height}`;
    const texts = layout.elements.map(({ lines }) => lines.map((line) => line.text).join(" "));
    const paragraphs = texts
      .filter(Boolean)
      .map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    this.#words.replaceChildren(...paragraphs);
    if (language) this.#words.lang = language;
    else this.#words.removeAttribute("lang");
  }

  /** @param {Error} error */
  async #fail(error) {
    this.#needsReading = true;
    // A new build makes every card that shares the database draw again.
    const mayBeStale =
      error instanceof CardpressError && ["changed", "download"].includes(error.code);
    if (
      mayBeStale &&
      (await this.#database()
        .refresh()
        .catch(() => false))
    )
      return;
    if (this.#needsDrawing) return;
    this.#clear();
    this.#message.textContent = error.message;
    this.#problem.hidden = false;
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }

  #clear() {
    this.#shown = null;
    Object.assign(this.#canvas, { width: 0, className: "blank" });
    this.#words.replaceChildren();
    this.#problem.hidden = true;
  }

  /** @param {PointerEvent} event */
  #point({ clientX, clientY }) {
    if (!this.#shown) return;
    const { card, layout } = this.#shown;
    const box = this.#canvas.getBoundingClientRect();
    const [across, down] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    const [x, y] = [across * layout.width, down * layout.height];
    /** @param {import("./types.js").Rect} rect */
    const holds = (rect) =>
      x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
    const spans = layout.elements
      .flatMap((element) => element.spans)
      .filter((span) => span.rects.some(holds));
    // A keyword is what a reader wants explained, even over a symbol or a tag inside it.
    this.#setSpan(spans.findLast((span) => span.kind === "keyword") ?? spans.at(-1) ?? null);
    if ((this.getAttribute("finish") || card.finish || "none") === "none") return;
    this.#tilt = (across + down) / 2;
    this.#requestDraw();
  }

  /** @param {Span | null} span */
  #setSpan(span) {
    if (span === this.#span) return;
    this.#span = span;
    this.dispatchEvent(new CustomEvent("spanchange", { detail: span, bubbles: true }));
  }
}

if (!customElements.get("cardpress-card")) customElements.define("cardpress-card", CardElement);
