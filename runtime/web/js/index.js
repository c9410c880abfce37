// The Cardpress runtime, for browsers and Node.

import { Database } from "./database.js";
import { Library } from "./library.js";
import { sourceOf } from "./source.js";

export { CardpressError } from "./error.js";

/** @typedef {import("./database.js").Database} CardDatabase */
/** @typedef {import("./types.js").BlobInput} BlobInput */
/** @typedef {import("./types.js").OpenOptions} OpenOptions */
/** @typedef {import("./types.js").CardOptions} CardOptions */
/** @typedef {import("./types.js").TextOptions} TextOptions */
/** @typedef {import("./types.js").Picture} Picture */
/** @typedef {import("./types.js").Labelled} Labelled */
/** @typedef {import("./types.js").Field} Field */
/** @typedef {import("./types.js").Keyword} Keyword */
/** @typedef {import("./types.js").Zone} Zone */
/** @typedef {import("./types.js").DeckFormat} DeckFormat */
/** @typedef {import("./types.js").Stage} Stage */
/** @typedef {import("./types.js").GameInfo} GameInfo */
/** @typedef {import("./types.js").CardKeyword} CardKeyword */
/** @typedef {import("./types.js").Card} Card */
/** @typedef {import("./types.js").Rect} Rect */
/** @typedef {import("./types.js").Span} Span */
/** @typedef {import("./types.js").LayoutElement} LayoutElement */
/** @typedef {import("./types.js").Layout} Layout */
/** @typedef {import("./types.js").Hit} Hit */
/** @typedef {import("./types.js").DeckEntry} DeckEntry */
/** @typedef {import("./types.js").Deck} Deck */
/** @typedef {import("./types.js").BanList} BanList */
/** @typedef {import("./types.js").Violation} Violation */

/**
 * Opens a `.cards` file. From an address, it fetches the tables now, and pixels as they are drawn.
 * @param {BlobInput} blob Its address, its bytes, or in Node its path.
 * @param {OpenOptions} [options]
 * @returns {Promise<CardDatabase>}
 */
export async function open(blob, { patches = [], language, cacheBytes, fetch } = {}) {
  const sources = [blob, ...patches].map((location) => sourceOf(location, fetch));
  return new Database(await Library.open(sources, cacheBytes), language, fetch);
}
