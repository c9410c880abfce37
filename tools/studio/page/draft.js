// The deck that is being built: its edits, their undoing, and its file.

import * as api from "./api.js";

/** @import { Deck } from "./types.js" */
/** @typedef {{file: string, version: string | null, saved: string}} Origin */

/** @returns {Origin} */
const unsaved = () => ({ file: "", version: null, saved: "" });

/** One game's deck. Each method must end before the next is called. */
export class Draft {
  text = "";
  origin = unsaved();
  /** @type {Deck | null} */
  deck = null;
  /** @type {string[]} */
  files = [];
  /** Steps of one file share its origin, so a save holds for them all. */
  past = /** @type {{text: string, origin: Origin}[]} */ ([]);
  lang = "";

  /** Takes up what this tab had before a reload. @param {string} game */
  constructor(game) {
    this.game = game;
    Object.assign(this, JSON.parse(sessionStorage.getItem(`deck ${game}`) ?? "{}"));
  }

  get changed() {
    return this.text !== this.origin.saved;
  }

  /** Checks the deck against the cards as they are now, and follows its file if it is unchanged. */
  async refresh() {
    const { game, origin, changed } = this;
    await this.#show(this.text, origin);
    this.files = await api.decks(game);
    if (changed || !this.files.includes(origin.file)) return;
    const { text, version } = await api.openDeck(game, origin.file);
    // Earlier steps keep the old version, so saving after an undo cannot lose what came from outside.
    await this.#show(
      text,
      version === origin.version ? origin : { ...origin, version, saved: text },
    );
  }

  /** @param {object} edit */
  edit(edit) {
    return this.#step(this.text, this.origin, edit);
  }

  /** With no file, starts a deck. @param {string} file */
  async open(file) {
    if (!file) return this.#step("", unsaved());
    const { text, version } = await api.openDeck(this.game, file);
    await this.#step(text, { file, version, saved: text });
  }

  async undo() {
    const last = this.past.at(-1);
    if (last) await this.#show(last.text, last.origin);
    this.past.pop();
  }

  /** Gives the file's path. A copy goes beside the file, under a name that is free. */
  async save({ copy = false } = {}) {
    const stem = this.origin.file || (this.deck?.stem ?? "");
    let file = stem;
    if (copy) {
      const taken = (await api.decks(this.game)).map((name) => name.toLowerCase());
      for (let n = 2; taken.includes(file.toLowerCase()); n++) file = `${stem}-${n}`;
    }
    const base = copy ? null : this.origin.version;
    const { path, version } = await api.saveDeck(this.game, file, this.text, base);
    Object.assign(this.origin, { file, version, saved: this.text });
    this.#keep();
    this.files = await api.decks(this.game);
    return path;
  }

  /** @param {string} text @param {Origin} origin @param {object} [edit] */
  async #step(text, origin, edit) {
    const before = { text: this.text, origin: this.origin };
    await this.#show(text, origin, edit);
    if (before.text !== this.text || before.origin !== origin) this.past.push(before);
  }

  /** @param {string} text @param {Origin} origin @param {object} [edit] */
  async #show(text, origin, edit) {
    this.deck = await api.editDeck({ game: this.game, lang: this.lang }, text, edit);
    [this.text, this.origin] = [this.deck.text, origin];
    this.#keep();
  }

  #keep() {
    sessionStorage.setItem(
      `deck ${this.game}`,
      JSON.stringify({ text: this.text, origin: this.origin }),
    );
  }
}
