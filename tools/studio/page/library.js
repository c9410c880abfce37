// The library: the cards that match the search and the filters, and the bar above them.

import * as api from "./api.js";
import { showCharts } from "./charts.js";
import { byId, capitalised, clamp, count, refill } from "./dom.js";
import { Table } from "./edit/table.js";
import { filterTerms, showFilters } from "./filters.js";
import { Gallery } from "./gallery.js";
import { chosen, showStyles } from "./look.js";
import { explain, showSearch } from "./search.js";
import { view } from "./view.js";

/** @import { Entry, Field, Game } from "./types.js" */

const DEFAULT_CARD_WIDTH = 200;
const SORTABLE = ["number", "enum", "text", "boolean"];

export class Library {
  /** @type {Entry[]} */
  entries = [];
  gallery = new Gallery(
    (id) => view.set({ card: String(id) }, { remember: true }),
    (act) => this.#whenCurrent(act),
  );
  #table = new Table();
  /** The search that the gallery is for. @type {api.Params} */
  search = {};
  /** What keys have asked of the results that are on their way. @type {(() => void)[]} */
  #waiting = [];
  /** The search that was last refused. */
  #refused = "";
  #sort = byId("sort", HTMLSelectElement);
  #size = byId("size", HTMLInputElement);
  #results = new api.Latest(api.search, (answer) => this.#receive(answer));
  /** @type {Game | undefined} */
  #game;
  /** The search last asked for, and the one on screen. A rebuild changes neither. */
  #asked = "";
  #shown = "";
  #shownGame = "";

  /** @param {() => void} onResults */
  constructor(onResults) {
    this.onResults = onResults;
    this.#sort.onchange = () => view.set({ sort: this.#sort.value });
    this.#size.oninput = () => view.set({ size: this.#size.value });
    byId("reverse").onclick = () => view.toggle("reverse");
    byId("clear").onclick = () => view.set(view.cleared());
    const opener = byId("show-filters");
    opener.onclick = () => {
      opener.ariaExpanded = String(byId("library").classList.toggle("filtering"));
    };
  }

  /** @param {Game | undefined} game */
  show(game) {
    this.#game = game;
    const fields = game?.built?.fields ?? [];
    const terms = filterTerms(fields);
    const order = this.#showSort(fields);
    showSearch(fields);
    showFilters(fields);
    const width = clamp(Number(view.get("size")) || DEFAULT_CARD_WIDTH, 120, 400);
    this.#size.value = String(width);
    this.gallery.resize(width);
    showStyles(game?.built);
    this.gallery.restyle(chosen(game?.built).style);
    byId("show-filters").textContent = terms.length ? `Filters · ${terms.length}` : "Filters";
    byId("clear").hidden = !terms.length && !view.get("q");

    if (!game?.built) {
      this.#results.cancel();
      showCharts(null);
      return this.#showEntries([]);
    }
    const search = { game: game.name, q: view.get("q"), filter: terms.join(" "), order };
    [this.search, this.#asked] = [search, JSON.stringify(search)];
    const current = { ...search, lang: game.built.lang ?? "", revision: game.revision };
    this.#results.ask(current);
    showCharts(current);
  }

  /** Gives the order for the server. @param {Field[]} fields */
  #showSort(fields) {
    const sortable = fields.filter(({ name, kind }) => name !== "id" && SORTABLE.includes(kind));
    const options = [{ name: "", label: "default" }, ...sortable].map(
      ({ name, label }) => new Option(`Sort: ${capitalised(label)}`, name),
    );
    if (options.map(({ text }) => text).join("") !== this.#sort.textContent) {
      refill(this.#sort, options);
    }
    const field = sortable.find(({ name }) => name === view.get("sort"))?.name ?? "";
    this.#sort.value = field;
    byId("reverse").ariaPressed = String(Boolean(view.get("reverse")));
    return view.get("reverse") ? `-${field}` : field;
  }

  /** A bad query leaves the last good results. @param {Entry[] | api.Refusal} answer */
  #receive(answer) {
    const refused = answer instanceof api.Refusal;
    const waiting = this.#waiting.splice(0);
    explain(refused ? answer : null);
    this.#refused = refused ? this.#asked : "";
    byId("library").classList.toggle("out-of-date", refused);
    if (!refused) this.#showEntries(answer);
    else if (this.#shownGame !== this.#game?.name || !this.entries.length) this.#showEntries([]);
    if (!refused) waiting.forEach((act) => act());
  }

  /** A key must not act on a card of an earlier search. @param {() => void} act */
  #whenCurrent(act) {
    if (this.#asked === this.#refused) return;
    if (this.#asked === this.#shown) act();
    else this.#waiting.push(act);
  }

  /** @param {Entry[]} entries */
  #showEntries(entries) {
    const [name, built] = [this.#game?.name ?? "", this.#game?.built ?? null];
    this.gallery.show(name, built, entries, { fromTop: this.#asked !== this.#shown });
    this.#table.show(entries, { fromTop: this.#asked !== this.#shown });
    [this.entries, this.#shown, this.#shownGame] = [entries, this.#asked, name];

    const part =
      entries.length === built?.count ? "" : `${entries.length.toLocaleString("en")} of `;
    byId("count").textContent = built ? part + count(built.count, "card") : "";
    byId("empty").hidden = entries.length > 0;
    byId("empty").textContent = whyEmpty(this.#game);
    this.onResults();
  }
}

/** @param {Game | undefined} game */
function whyEmpty(game) {
  if (!game) return "Building the cards…";
  if (!game.built) return "The cards will appear when the errors are mended.";
  if (game.built.count) return "No card matches.";
  return `No cards yet. Press New card, or save one in cards-src/${game.name}/.`;
}
