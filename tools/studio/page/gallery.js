// The grid of cards. Only those near the screen are in the document.

import { pictureUrl } from "./api.js";
import { byId, clamp, make } from "./dom.js";
import { Picture } from "./picture.js";

/** @import { Built, Entry } from "./types.js" */
/** @typedef {{copies: Map<number | null, number>, add(id: number): void, remove(id: number): void}} Picker */

const PADDING = 20;
const GAP = 16;
const CAPTION = 26;
/** Rows kept ready above and below the screen. */
const SPARE_ROWS = 1;
/** Each new width has the frames scaled again, so widths go in steps. */
const WIDTH_STEP = 4;

class Tile {
  frame = make("div", { className: "picture" });
  caption = make("div", { className: "caption" });
  element = make("div", { className: "tile", role: "option" }, this.frame, this.caption);
  picture = new Picture(this.frame);
  stamp = "";

  /** @param {Entry} entry @param {string} url */
  show(entry, url) {
    if (this.stamp && this.stamp !== entry.stamp) {
      this.frame.animate({ outlineColor: ["var(--accent)", "transparent"] }, 1200);
    }
    this.stamp = entry.stamp;
    this.element.id = `card-${entry.id}`;
    this.element.dataset.mark = entry.mark ?? "";
    this.element.title = entry.mark ? `${entry.name} (${entry.mark})` : entry.name;
    this.caption.textContent = entry.name;
    this.picture.show(url);
  }

  remove() {
    this.picture.cancel();
    this.element.remove();
  }
}

export class Gallery {
  #scroller = byId("gallery");
  #sheet = byId("tiles");
  /** @type {Map<number, Tile>} */
  #tiles = new Map();
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Built | null} */
  #built = null;
  #game = "";
  #style = "";
  #wantedWidth = 200;
  #grid = { columns: 1, width: 0, across: 0, down: 1 };
  #cursor = 0;
  /** @type {Picker | null} */
  #picker = null;

  /**
   * @param {(id: number) => void} open
   * @param {(act: () => void) => void} whenCurrent Runs a key's action once the cards are those of the search.
   */
  constructor(open, whenCurrent) {
    this.open = open;
    this.whenCurrent = whenCurrent;
    this.#scroller.addEventListener("scroll", () => this.#fill());
    this.#scroller.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#arrange()).observe(this.#scroller);
  }

  /** @param {string} game @param {Built | null} built @param {Entry[]} entries */
  show(game, built, entries, { fromTop = false } = {}) {
    if (game !== this.#game) this.#keepOnly(new Set());
    [this.#game, this.#built, this.#entries] = [game, built, entries];
    this.#cursor = fromTop ? 0 : clamp(this.#cursor, 0, entries.length - 1);
    if (fromTop) this.#scroller.scrollTop = 0;
    this.#arrange();
  }

  /** @param {number} width About how wide a card should be. */
  resize(width) {
    if (width === this.#wantedWidth) return;
    this.#wantedWidth = width;
    this.#arrange();
  }

  /** @param {string} style */
  restyle(style) {
    if (style === this.#style) return;
    this.#style = style;
    this.#fill();
  }

  /** With a picker, a click adds a card to a deck. @param {Picker | null} picker */
  pickWith(picker) {
    if (picker === this.#picker) return;
    this.#picker = picker;
    this.#fill();
  }

  /** @param {number} id @param {MouseEvent | KeyboardEvent} event */
  #choose(id, { shiftKey }) {
    if (this.#picker && !shiftKey) this.#picker.add(id);
    else this.open(id);
  }

  /** Takes the focus, on this card if it is there. @param {number} id */
  focus(id) {
    const index = this.#entries.findIndex((entry) => entry.id === id);
    if (index >= 0) this.#moveTo(index);
    this.#scroller.focus();
  }

  #arrange() {
    const [cardWidth, cardHeight] = this.#built?.size ?? [1, 1];
    const room = this.#scroller.clientWidth - 2 * PADDING + GAP;
    const columns = Math.max(1, Math.round(room / (this.#wantedWidth + GAP)));
    const width = Math.max(1, Math.floor((room / columns - GAP) / WIDTH_STEP)) * WIDTH_STEP;
    const height = Math.round((width * cardHeight) / cardWidth);
    const across = columns > 1 ? (room - GAP - width) / (columns - 1) : 0;
    const [old, down] = [this.#grid, height + CAPTION + GAP];
    const firstSeen = Math.round(this.#scroller.scrollTop / old.down) * old.columns;

    this.#grid = { columns, width, across, down };
    this.#sheet.style.height = `${Math.ceil(this.#entries.length / columns) * down + PADDING}px`;
    this.#sheet.style.setProperty("--width", `${width}px`);
    this.#sheet.style.setProperty("--height", `${height}px`);
    if (old.columns !== columns || old.down !== down) {
      this.#scroller.scrollTop = Math.floor(firstSeen / columns) * down;
    }
    this.#fill();
  }

  #fill() {
    const { columns, width, across, down } = this.#grid;
    const { scrollTop, clientHeight } = this.#scroller;
    const start = Math.max(0, Math.floor(scrollTop / down) - SPARE_ROWS) * columns;
    const end = (Math.ceil((scrollTop + clientHeight) / down) + SPARE_ROWS) * columns;
    const near = this.#entries.slice(start, end);
    const pixels = Math.min(Math.round(width * devicePixelRatio), this.#built?.maxWidth ?? 1);

    this.#keepOnly(new Set(near.map((entry) => entry.id)));
    near.forEach((entry, offset) => {
      const [index, tile] = [start + offset, this.#tileFor(entry.id)];
      tile.element.style.left = `${PADDING + Math.round((index % columns) * across)}px`;
      tile.element.style.top = `${GAP / 2 + Math.floor(index / columns) * down}px`;
      tile.element.ariaSelected = String(index === this.#cursor);
      tile.element.ariaPosInSet = String(index + 1);
      tile.element.ariaSetSize = String(this.#entries.length);
      tile.frame.dataset.copies = String(this.#picker?.copies.get(entry.id) ?? "");
      const look = { lang: this.#built?.lang, style: this.#style };
      tile.show(entry, pictureUrl(this.#game, entry, pixels, look));
    });
    const active = this.#tiles.get(this.#entries[this.#cursor]?.id);
    this.#scroller.setAttribute("aria-activedescendant", active?.element.id ?? "");
  }

  /** @param {number} id */
  #tileFor(id) {
    let tile = this.#tiles.get(id);
    if (!tile) {
      this.#tiles.set(id, (tile = new Tile()));
      tile.element.onclick = (event) => this.#choose(id, event);
      tile.element.oncontextmenu = (event) => {
        if (this.#picker) event.preventDefault();
        this.#picker?.remove(id);
      };
      this.#sheet.append(tile.element);
    }
    return tile;
  }

  /** @param {Set<number>} ids */
  #keepOnly(ids) {
    for (const [id, tile] of this.#tiles) {
      if (ids.has(id)) continue;
      tile.remove();
      this.#tiles.delete(id);
    }
  }

  /** @param {number} index */
  #moveTo(index) {
    const { columns, down } = this.#grid;
    const { scrollTop, clientHeight } = this.#scroller;
    this.#cursor = clamp(index, 0, this.#entries.length - 1);
    const top = Math.floor(this.#cursor / columns) * down;
    this.#scroller.scrollTop = Math.min(top, Math.max(scrollTop, top + down - clientHeight));
    this.#fill();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.metaKey) return;
    const { columns, down } = this.#grid;
    const page = columns * Math.max(1, Math.floor(this.#scroller.clientHeight / down));
    const step = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    }[event.key];
    /** @param {(id: number) => void} act */
    const withCard = (act) =>
      this.whenCurrent(() => this.#entries[this.#cursor] && act(this.#entries[this.#cursor].id));
    const picker = event.ctrlKey ? null : this.#picker;
    if (step) withCard(() => this.#moveTo(this.#cursor + step));
    else if (event.key === "Enter") withCard((id) => this.#choose(id, event));
    else if (picker && ["+", "="].includes(event.key)) withCard((id) => picker.add(id));
    else if (picker && ["-", "Delete", "Backspace"].includes(event.key))
      withCard((id) => picker.remove(id));
    else return;
    event.preventDefault();
  }
}
