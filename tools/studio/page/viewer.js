// The card view, which covers the library while the URL names a card.

import * as api from "./api.js";
import { details } from "./details.js";
import { byId, capitalised, make, refill } from "./dom.js";
import { Stage } from "./stage.js";
import { view } from "./view.js";

/** @import { Card, Entry, Game } from "./types.js" */

export class Viewer {
  #panel = byId("viewer");
  #stage = new Stage();
  #request = new api.Latest(api.card, (answer) => this.#receive(answer));
  /** @type {Game | undefined} */
  #game;
  #id = 0;

  /** @param {(id: number) => void} onClose */
  constructor(onClose) {
    this.onClose = onClose;
    byId("back").onclick = () => view.set({ card: null }, { remember: true });
    byId("turn").onclick = () => view.toggle("back");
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
        side: view.get("back") ? 1 : 0,
      });
    } else if (was) {
      this.#request.cancel();
      this.#stage.show(null);
      refill(byId("details"), []);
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
    const { name: game, built } = this.#game;
    if (card instanceof api.Refusal) {
      this.#stage.show(null);
      refill(byId("details"), [make("h1", {}, capitalised(card.message))]);
      return;
    }
    byId("turn").hidden = card.sides < 2;
    byId("turn").ariaPressed = String(card.side > 0);
    this.#stage.show({ game, built, card, bounds: Boolean(view.get("bounds")) });
    refill(byId("details"), details(game, built, card));
  }
}
