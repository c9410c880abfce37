// A sample hand, drawn at random from a deck.

import { pictureUrl } from "./api.js";
import { byId, clamp, make } from "./dom.js";

/** @import { Game, Line } from "./types.js" */

const CARD_WIDTH = 120;
const MAX_HAND = 20;

const hand = byId("deck-hand");
/** What is left to draw. @type {Line[]} */
let pile = [];
let shown = "";

/** The hand is put back when the cards change. @param {Game} game @param {Line[]} lines */
export function showHand({ name: game, built }, lines) {
  const gather = () => {
    pile = lines.map((line) => ({ ...line }));
    hand.replaceChildren();
  };
  const draw = () => {
    let place = Math.random() * pile.reduce((sum, line) => sum + line.count, 0);
    const line = pile.find(({ count }) => (place -= count) < 0);
    if (!line) return;
    line.count--;
    const { id, name, stamp, art } = line;
    if (id === null || !stamp) return hand.append(make("span", {}, name));
    const width = Math.min(Math.round(CARD_WIDTH * devicePixelRatio), built?.maxWidth ?? 1);
    const src = pictureUrl(game, { id, stamp, art }, width, { lang: built?.lang });
    hand.append(make("img", { src, alt: name, title: name }));
  };
  byId("deck-draw").onclick = draw;
  byId("deck-deal").onclick = () => {
    gather();
    const size = clamp(Number(byId("deck-hand-size", HTMLInputElement).value), 1, MAX_HAND);
    for (let dealt = 0; dealt < size; dealt++) draw();
  };
  const key = JSON.stringify([game, lines]);
  if (key !== shown) gather();
  shown = key;
}
