// Having the server compile changes that are not saved, as fast as it can.

import * as api from "../api.js";
import { session } from "./session.js";

/** @import { Change, Preview } from "./types.js" */
/** @typedef {{changes: Change[], cards: number[], texts?: object[], style?: string}} Wanted */

/** One preview is on its way at a time, and the next is of whatever is wanted by then. */
export class Previewer {
  /** @type {Wanted | null} */
  #wanted = null;
  #wantedKey = "";
  #shownKey = "";
  #isBusy = false;

  /** @param {(preview: Preview, wanted: Wanted) => Promise<unknown> | void} show */
  constructor(show) {
    this.show = show;
  }

  /** With null, an answer that is on its way is dropped. @param {Wanted | null} wanted */
  want(wanted) {
    this.#wanted = session.isReady ? wanted : null;
    this.#wantedKey = this.#wanted ? JSON.stringify([session.params, wanted]) : "";
    if (!this.#isBusy) this.#run();
  }

  async #run() {
    this.#isBusy = true;
    while (this.#wanted && this.#shownKey !== this.#wantedKey) {
      const [wanted, key] = [this.#wanted, this.#wantedKey];
      const { style = "", ...rest } = wanted;
      const answer = await api
        .preview({ game: session.name, style }, { ...rest, language: session.lang || null })
        .catch(() => null);
      this.#shownKey = key;
      if (answer && this.#wanted?.cards.join() === wanted.cards.join())
        await this.show(answer, wanted);
    }
    if (!this.#wanted) this.#shownKey = "";
    this.#isBusy = false;
  }
}
