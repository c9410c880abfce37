// How cards are drawn: the menus for style and finish, and the buttons for a card's faces.

import { byId, capitalised, make, refill } from "./dom.js";
import { view } from "./view.js";

/** @import { Built, Card } from "./types.js" */

const NO_FINISH = "none";
const BACK = "back";

const styleMenus = ["gallery-style", "style"].map((id) => byId(id, HTMLSelectElement));
const finishMenu = byId("finish", HTMLSelectElement);

for (const menu of styleMenus) menu.onchange = () => view.set({ style: menu.value });
finishMenu.onchange = () => view.set({ finish: finishMenu.value });

/**
 * What the URL asks for. A name that the layout has lost counts as no choice until it is back.
 * @param {Built | null | undefined} built
 */
export function chosen(built) {
  const among = (/** @type {string[]} */ names, /** @type {string} */ key) =>
    names.find((name) => name === view.get(key)) ?? "";
  return {
    lang: built?.lang ?? "",
    style: among(built?.styles.slice(1) ?? [], "style"),
    finish: among(built?.finishes.length ? [NO_FINISH, ...built.finishes] : [], "finish"),
    side: Math.max(0, parseInt(view.get("face")) || 0),
    back: view.get("face") === BACK,
  };
}

/** Whether a finish is on show, so that there is a light to move. @param {Built} built @param {Card} card */
export function shines(built, card) {
  const finish = chosen(built).finish || card.finish;
  return Boolean(finish) && finish !== NO_FINISH && !card.back;
}

/** @param {Built | null | undefined} built */
export function showStyles(built) {
  const styles = built?.styles ?? [];
  styleMenus.forEach((menu, inViewer) => {
    const label = (/** @type {string} */ name) => (inViewer ? "" : "Style: ") + capitalised(name);
    const options = styles.map((name, index) => new Option(label(name), index ? name : ""));
    fillMenu(menu, options, chosen(built).style);
  });
  byId("gallery-style").hidden = byId("style-row").hidden = styles.length < 2;
}

/** @param {Built} built @param {Card} card */
export function showLook(built, card) {
  const finishes = [NO_FINISH, ...built.finishes].map(
    (name) => new Option(capitalised(name), name),
  );
  const own = new Option(`The card’s own (${card.finish ?? NO_FINISH})`, "");
  fillMenu(finishMenu, [own, ...finishes], chosen(built).finish);
  byId("finish-row").hidden = !built.finishes.length;
  byId("light-row").hidden = !built.finishes.length;
  byId("light", HTMLInputElement).disabled = !shines(built, card);

  const faces = Array.from({ length: card.sides }, (_, side) =>
    face(side ? String(side) : "", side ? `Side ${side + 1}` : "Front", card),
  );
  if (card.hasBack) faces.push(face(BACK, "Card back", card));
  refill(byId("faces"), faces);
  byId("face-row").hidden = faces.length < 2;
}

/** @param {string} value @param {string} label @param {Card} card */
function face(value, label, card) {
  const button = make("button", { id: `face-${value || 0}` }, label);
  button.ariaPressed = String(card.back ? value === BACK : Number(value) === card.side);
  button.onclick = () => view.set({ face: value });
  return button;
}

/**
 * New options would close a menu that is open, so the same ones are left.
 * @param {HTMLSelectElement} menu @param {HTMLOptionElement[]} options @param {string} value
 */
function fillMenu(menu, options, value) {
  const key = (/** @type {HTMLOptionElement[]} */ all) =>
    all.map(({ text, value }) => text + value).join("\n");
  if (key(options) !== key([...menu.options])) refill(menu, options);
  menu.value = value;
}
