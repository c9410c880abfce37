// The deck that is being built: its edits, their undoing, and its file.

import * as api from "./api.js";

/** @import { Deck } from "./types.js" */
/** @typedef {{file: string, version: string | null, saved: string}} Origin */
/** @typedef {{text: string, origin: Origin}} Step */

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
  past = /** @type {Step[]} */ ([]);
  future = /** @type {Step[]} */ ([]);
  lang = "";

  /**
   * Takes up what this tab had before a reload, or else what a closed tab left unsaved.
   * @param {string} game @param {string} folder The project's.
   */
  constructor(game, folder) {
    this.game = game;
    this.key = `deck ${folder} ${game}`;
    Object.assign(
      this,
      JSON.parse(sessionStorage.getItem(this.key) ?? localStorage.getItem(this.key) ?? "{}"),
    );
  }

  get changed() {
    return this.text !== this.origin.saved;
  }

  /**
   * Checks the deck against the cards as they are now, and follows its file if it is unchanged.
   * Gives something to tell, if the file is gone.
   */
  async refresh() {
    const { game, origin, changed } = this;
    await this.#show(this.text, origin);
    this.files = await api.decks(game);
    if (origin.file && !this.files.includes(origin.file)) {
      await this.#show(this.text, unsaved());
      return `${origin.file}.deck has been deleted. Its cards are still here, to save again.`;
    }
    if (changed || !origin.file) return "";
    const { text, version } = await api.openDeck(game, origin.file);
    // Earlier steps keep the old version, so saving after an undo cannot lose what came from outside.
    await this.#show(
      text,
      version === origin.version ? origin : { ...origin, version, saved: text },
    );
    return "";
  }

  /** @param {object} edit @param {api.Params} [search] The cards that "add-all" adds. */
  edit(edit, search) {
    return this.#step(this.text, this.origin, edit, search);
  }

  /** With no file, starts a deck. @param {string} file */
  async open(file) {
    if (!file) return this.#step("", unsaved());
    const { text, version } = await api.openDeck(this.game, file);
    await this.#step(text, { file, version, saved: text });
  }

  undo() {
    return this.#go(this.past, this.future);
  }

  redo() {
    return this.#go(this.future, this.past);
  }

  /** @param {Step[]} from @param {Step[]} to */
  async #go(from, to) {
    const [step, now] = [from.at(-1), { text: this.text, origin: this.origin }];
    if (!step) return;
    await this.#show(step.text, step.origin);
    from.pop();
    to.push(now);
  }

  /** Whether it has another name than the one in its file. */
  get isRenamed() {
    const nameIn = (/** @type {string} */ text) => /^name: .*/m.exec(text)?.[0];
    const before = nameIn(this.origin.saved);
    return Boolean(this.origin.file && before) && before !== nameIn(this.text);
  }

  /** Gives the file's path. A copy is named after the deck, with a number if that name is taken. */
  async save({ copy = false } = {}) {
    const stem = (!this.isRenamed || !copy ? this.origin.file : "") || (this.deck?.stem ?? "");
    let file = stem;
    if (copy) {
      const taken = (await api.decks(this.game)).map((name) => name.toLowerCase());
      for (let n = 2; taken.includes(file.toLowerCase()); n++) file = `${stem}-${n}`;
    }
    const base = copy ? null : this.origin.version;
    const { path, version } = await api.saveDeck(this.game, file, this.text, base);
    if (copy) this.origin = unsaved();
    Object.assign(this.origin, { file, version, saved: this.text });
    this.#keep();
    this.files = await api.decks(this.game);
    return path;
  }

  /** @param {string} text @param {Origin} origin @param {object} [edit] @param {api.Params} [search] */
  async #step(text, origin, edit, search) {
    const before = { text: this.text, origin: this.origin };
    await this.#show(text, origin, edit, search);
    if (before.text === this.text && before.origin === origin) return;
    this.past.push(before);
    this.future = [];
  }

  /** @param {string} text @param {Origin} origin @param {object} [edit] @param {api.Params} [search] */
  async #show(text, origin, edit, search) {
    this.deck = await api.editDeck({ ...search, game: this.game, lang: this.lang }, text, edit);
    [this.text, this.origin] = [this.deck.text, origin];
    this.#keep();
  }

  #keep() {
    const kept = JSON.stringify({ text: this.text, origin: this.origin });
    // Another tab's unsaved deck stays stored until this one has its own.
    const isStoredOurs =
      localStorage.getItem(this.key) === (sessionStorage.getItem(this.key) ?? kept);
    if (this.changed) localStorage.setItem(this.key, kept);
    else if (isStoredOurs) localStorage.removeItem(this.key);
    sessionStorage.setItem(this.key, kept);
  }
}
