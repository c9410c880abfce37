// A game in one of its languages. This is the package's API.

import { CardpressError } from "./error.js";
import { Library } from "./library.js";
import { sourceOf } from "./source.js";

/** @import * as T from "./types.js" */

/** @param {T.Picture} picture */
const copied = (picture) => ({ ...picture, data: picture.data.slice() });

/**
 * @param {string} name What the error calls it.
 * @param {number} value
 */
function whole(name, value) {
  if (value === value >>> 0) return value;
  const found = typeof value === "string" ? `the string "${value}"` : String(value);
  throw new CardpressError("bad-argument", `the ${name} must be a whole number, and not ${found}`);
}

/**
 * @param {number} id
 * @param {T.CardOptions} options
 */
const shown = (id, options) => ({ id: whole("card's id", id), options });

/** One game's cards. Reading them needs no network, and drawing fetches the pixels that it lacks. */
export class Database {
  #library;
  #language;
  #download;
  /** @type {{ build: unknown, info: T.GameInfo } | null} */
  #described = null;

  /**
   * `open` makes one.
   * @param {Library} library
   * @param {string} [language]
   * @param {typeof fetch} [download]
   */
  constructor(library, language, download) {
    this.#library = library;
    this.#language = language;
    this.#download = download;
    // This refuses a language that the game lacks.
    this.#describe();
  }

  /** What the game has: its title, languages, fields, keywords, styles, finishes and deck formats. */
  get info() {
    return this.#describe();
  }

  /**
   * The same cards in another language. Both share what has been fetched.
   * @param {string} tag
   */
  inLanguage(tag) {
    return new Database(this.#library, tag, this.#download);
  }

  /**
   * The later build that a patch makes of this one, which stays as it is.
   * @param {T.BlobInput} patch
   */
  async patched(patch) {
    const sources = [...this.#library.sources, sourceOf(patch, this.#download)];
    return new Database(
      await Library.open(sources, this.#library.cacheBytes),
      this.#language,
      this.#download,
    );
  }

  /** Takes up a rebuilt blob, and says whether there was one. After an error the old one stays. */
  refresh() {
    return this.#library.refresh();
  }

  /**
   * The ids of the cards that match a query, in its order.
   * @param {string} [query]
   * @returns {number[]}
   */
  search(query = "") {
    return this.#read({ search: query });
  }

  /**
   * The ids of the cards with this name, or a face of it. Case and accents do not count.
   * @param {string} name
   * @returns {number[]}
   */
  named(name) {
    return this.#read({ named: name });
  }

  /**
   * A card's values, or null if no card has the id.
   * @param {number} id
   * @param {T.CardOptions} [options]
   * @returns {T.Card | null}
   */
  card(id, options = {}) {
    return this.#read({ card: shown(id, options) });
  }

  /**
   * Whether a card matches a query, with any modifications that the options have.
   * @param {number} id
   * @param {string} query
   * @param {T.CardOptions} [options]
   * @returns {boolean}
   */
  matches(id, query, options = {}) {
    return this.#read({ matches: { card: shown(id, options), query } });
  }

  /**
   * Where a card's elements, lines and spans lie, in card units.
   * @param {number} id
   * @param {T.CardOptions} [options]
   * @returns {T.Layout}
   */
  layout(id, options = {}) {
    return this.#read({ layout: shown(id, options) });
  }

  /**
   * The element and the span under a point, in card units.
   * @param {number} id
   * @param {number} x
   * @param {number} y
   * @param {T.CardOptions} [options]
   * @returns {T.Hit}
   */
  hitTest(id, x, y, options = {}) {
    return this.#read({ hitTest: { card: shown(id, options), x, y } });
  }

  /**
   * Draws a card into a new picture that is `width` pixels wide.
   * @param {number} id
   * @param {number} width
   * @param {T.CardOptions} [options]
   * @returns {Promise<T.Picture>}
   */
  render(id, width, options = {}) {
    return this.draw(id, width, options, copied);
  }

  /**
   * As `render`, with no copy, for a card that is drawn at each frame. `use` is lent the picture,
   * to put on a canvas or in a texture. It must not keep it, or call this database meanwhile.
   * @template Result
   * @param {number} id
   * @param {number} width
   * @param {T.CardOptions} options
   * @param {(picture: T.Picture) => Result} use
   */
  async draw(id, width, options, use) {
    return this.#library.draw(
      { render: { card: shown(id, options), width: whole("width", width) } },
      this.#language,
      use,
    );
  }

  /**
   * Draws a rich text, such as a keyword's reminder, with `size` pixels to the em.
   * @param {string} text
   * @param {number} size
   * @param {T.TextOptions} [options]
   * @returns {Promise<T.Picture>}
   */
  async renderText(text, size, options = {}) {
    return this.#library.draw(
      { renderText: { text, size: whole("size", size), options } },
      this.#language,
      copied,
    );
  }

  /**
   * Draws one of the layout's symbols, `height` pixels high.
   * @param {string} name
   * @param {number} height
   * @returns {Promise<T.Picture>}
   */
  async renderSymbol(name, height) {
    return this.#library.draw(
      { renderSymbol: { name, height: whole("height", height) } },
      this.#language,
      copied,
    );
  }

  /**
   * The stages of one of the game's sequences, or null if it has no such sequence.
   * @param {string} name
   * @returns {T.Stage[] | null}
   */
  sequence(name) {
    return this.#read({ sequence: name });
  }

  /**
   * Reads the text of a `.deck` file. The deck is a plain object, to change as you like.
   * @param {string} text
   * @returns {T.Deck}
   */
  readDeck(text) {
    return this.#read({ readDeck: text });
  }

  /**
   * The text of a `.deck` file.
   * @param {T.Deck} deck
   * @returns {string}
   */
  writeDeck(deck) {
    return this.#read({ writeDeck: deck });
  }

  /**
   * Each rule that a deck breaks. A legal deck has none.
   * @param {T.Deck} deck
   * @param {T.BanList} [bans]
   * @returns {T.Violation[]}
   */
  checkDeck(deck, bans) {
    return this.#read({ checkDeck: { deck, bans } });
  }

  /**
   * The ids of the cards in a booster. A seed gives the same cards as in Rust.
   * @param {number | bigint} seed
   * @param {string} [name] One of `info.boosters`. The default is the first.
   * @returns {number[]}
   */
  openBooster(seed, name) {
    return this.#read({ openBooster: { seed: String(seed), name } });
  }

  /** @returns {T.GameInfo} */
  #describe() {
    const { build } = this.#library;
    if (this.#described?.build !== build) this.#described = { build, info: this.#read("game") };
    return this.#described.info;
  }

  /** @param {unknown} reading */
  #read(reading) {
    return this.#library.build.engine.ask({ read: reading }, { language: this.#language }).value;
  }
}
