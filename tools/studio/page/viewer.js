// The card view, which covers the library while the URL names a card.

import * as api from "./api.js";
import { showChain } from "./chain.js";
import { details } from "./details.js";
import { byId, capitalised, make, refill } from "./dom.js";
import { fresh } from "./edit/card-actions.js";
import { Workbench, currentMode } from "./edit/workbench.js";
import { fields } from "./fields.js";
import { chosen, shines, showLook } from "./look.js";
import { Stage } from "./stage.js";
import { view } from "./view.js";

/** @import { Card, Entry, Game } from "./types.js" */

/** How far down the screen the fields' focused button is, or NaN. */
const pressedAt = () => document.querySelector("#fields :focus")?.getBoundingClientRect().y ?? NaN;

export class Viewer {
  #panel = byId("viewer");
  #stage = new Stage();
  #workbench = new Workbench(this.#stage);
  #request = new api.Latest(api.card, (answer) => this.#receive(answer));
  /** @type {Game | undefined} */
  #game;
  #id = 0;

  /** @param {(id: number) => void} onClose */
  constructor(onClose) {
    this.onClose = onClose;
    byId("back").onclick = () => view.set({ card: null }, { remember: true });
    byId("bounds").onclick = () => view.toggle("bounds");
  }

  /** @param {Game | undefined} game */
  show(game) {
    const [was, id] = [this.#id, game?.built ? Number(view.get("card")) || 0 : 0];
    [this.#game, this.#id] = [game, id];
    this.#panel.hidden = !id;
    byId("library").inert = Boolean(id);
    byId("bounds").ariaPressed = String(Boolean(view.get("bounds")));
    if (game && id) {
      if (!was) byId("stage").focus();
      this.#request.ask({
        game: game.name,
        id,
        revision: game.revision,
        bounds: view.get("bounds"),
        mode: currentMode(),
        set: currentMode() === "try" ? view.all("set") : [],
        ...chosen(game.built),
      });
    } else if (was) {
      this.#request.cancel();
      this.#showNoCard([]);
      if (document.activeElement !== byId("query")) this.onClose(was);
    }
  }

  /** Says where the card is among the results, and leads to its neighbours. @param {Entry[]} entries */
  showPosition(entries) {
    const index = entries.findIndex(({ id }) => id === this.#id);
    const [place, total] = [index + 1, entries.length].map((number) => number.toLocaleString("en"));
    byId("position").textContent = `${place === "0" ? "–" : place} / ${total}`;
    const neighbours = { previous: entries[index - 1], next: entries[index + 1] };
    for (const [name, entry] of Object.entries(neighbours)) {
      byId(name).ariaDisabled = String(!entry);
      byId(name).onclick = () => entry && view.set({ card: String(entry.id) });
    }
  }

  /** @param {Card | api.Refusal} card */
  #receive(card) {
    if (!this.#game?.built) return;
    const { name: game, built, revision, rebuilt } = this.#game;
    if (card instanceof api.Refusal) {
      // A card that has just been added is there after the next rebuild.
      return this.#showNoCard([
        make("h1", {}, fresh.id === this.#id ? "Adding…" : capitalised(card.message)),
      ]);
    }
    const { lang, style, finish } = chosen(built);
    const set = card.chain.filter(({ error }) => !error).map(({ text }) => text);
    const bounds = Boolean(view.get("bounds"));
    const look = {
      lang,
      style,
      finish,
      back: card.back,
      bounds,
      set,
      revision: set.length && revision,
    };
    this.#stage.show({
      game,
      built,
      rebuilt,
      card,
      look,
      shines: shines(built, card),
      mode: currentMode(),
    });
    this.#workbench.show(card);
    byId("controls").hidden = false;
    const before = pressedAt();
    refill(byId("summary"), details(game, built, card));
    showLook(built, card);
    showChain(game, built, card);
    refill(byId("fields"), fields(built, card));
    // A new row of chips must not move a plus button from under the pointer.
    byId("details").scrollTop += pressedAt() - before || 0;
  }

  /** @param {Node[]} why */
  #showNoCard(why) {
    this.#stage.show(null);
    this.#workbench.show(null);
    byId("controls").hidden = true;
    refill(byId("summary"), why);
  }
}
