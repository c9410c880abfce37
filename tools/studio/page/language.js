// The language that cards are searched, labelled and drawn in.

import { byId, capitalised, refill } from "./dom.js";
import { view } from "./view.js";

/** @import { Game } from "./types.js" */

const menu = byId("language", HTMLSelectElement);
menu.onchange = () => view.set({ lang: menu.selectedIndex ? menu.value : null });

/**
 * A game with the labels of the URL's language. One that it lacks gives way to the source's.
 * @param {Game | undefined} game
 * @returns {Game | undefined}
 */
export function translated(game) {
  const chosen = game?.built?.languages.find(({ tag }) => tag === view.get("lang"));
  if (!game?.built || !chosen?.fields) return game;
  return { ...game, built: { ...game.built, fields: chosen.fields, lang: chosen.tag } };
}

/** @param {Game | undefined} game */
export function showLanguages(game) {
  const tags = game?.built?.languages.map(({ tag }) => tag) ?? [];
  if (tags.join() !== [...menu.options].map(({ value }) => value).join()) {
    refill(
      menu,
      tags.map((tag) => new Option(ownName(tag), tag)),
    );
  }
  menu.hidden = tags.length < 2;
  menu.value = game?.built?.lang ?? tags[0] ?? "";
}

/** @param {string} tag */
function ownName(tag) {
  try {
    return capitalised(new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag);
  } catch {
    // A game may have a tag that the browser does not take.
    return tag;
  }
}
