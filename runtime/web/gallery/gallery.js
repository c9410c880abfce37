// A searchable gallery of `game.cards`, which lies beside this file.

import { openInWorker } from "../js/element.js";
import { Tooltip } from "./tooltip.js";

/** @import { CardElement } from "../js/element.js" */

const PAGE_SIZE = 60;

const settings = new URLSearchParams(location.search);
const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
// A published page shows only its own blob, whatever a link to it says.
const blob = (isLocal && settings.get("src")) || "game.cards";
const db = openInWorker(blob);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const query = /** @type {HTMLInputElement} */ (byId("query"));
const language = /** @type {HTMLSelectElement} */ (byId("language"));
const finish = /** @type {HTMLSelectElement} */ (byId("finish"));
const [list, more, status] = ["cards", "more", "status"].map(byId);
const tooltip = new Tooltip(byId("tooltip"), db);

/** @type {number[]} */
let found = [];
let lastSearch = 0;

/** @param {number} id */
function itemFor(id) {
  const card = /** @type {CardElement} */ (document.createElement("cardpress-card"));
  card.tabIndex = 0;
  card.setAttribute("src", blob);
  card.setAttribute("card", String(id));
  const turn = Object.assign(document.createElement("button"), {
    textContent: "Turn over",
    hidden: true,
  });
  turn.addEventListener("click", () =>
    card.setAttribute("side", card.getAttribute("side") === "1" ? "0" : "1"),
  );
  card.addEventListener("load", () => (turn.hidden = card.cardData?.sideCount === 1));
  tooltip.follow(card);
  const item = document.createElement("li");
  item.dataset.id = String(id);
  item.append(card, turn);
  return item;
}

/**
 * Lists the first cards that were found. Those that are there already keep their pictures.
 * @param {number} count
 */
function show(count) {
  const items = new Map(
    [...list.querySelectorAll("li")].map((item) => [Number(item.dataset.id), item]),
  );
  const wanted = found.slice(0, count).map((id) => items.get(id) ?? itemFor(id));
  for (const [index, item] of wanted.entries()) {
    for (const [name, { value }] of Object.entries({ language, finish })) {
      if (item.firstElementChild?.getAttribute(name) !== value)
        item.firstElementChild?.setAttribute(name, value);
    }
    if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
  }
  while (list.children.length > wanted.length) list.lastElementChild?.remove();
  more.hidden = wanted.length === found.length;
}

/**
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement[]} options
 * @param {string | null} wanted
 */
function offer(select, options, wanted) {
  select.replaceChildren(...options);
  select.hidden = options.length < 2;
  if (options.some((option) => option.value === wanted)) select.value = wanted ?? "";
}

/** @param {string} tag */
function languageName(tag) {
  try {
    return new Intl.DisplayNames([tag], { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

async function describeGame() {
  const { title, languages, finishes } = await db.info();
  document.title = byId("title").textContent = title;
  const names = languages.map((tag) => new Option(languageName(tag), tag));
  offer(language, names, language.value || settings.get("lang"));
  offer(
    finish,
    [new Option("As printed", ""), ...finishes.map((name) => new Option(name, name))],
    finish.value,
  );
}

/** @param {{ readsGame?: boolean, count?: number }} [choices] */
async function search({ readsGame = false, count = PAGE_SIZE } = {}) {
  const own = ++lastSearch;
  try {
    if (readsGame || language.length === 0) await describeGame();
    const ids = await db.call(language.value, "search", query.value);
    if (own !== lastSearch) return;
    found = ids;
    tooltip.hide();
    show(count);
    const textContent = ids.length === 1 ? "1 card" : `${ids.length.toLocaleString("en")} cards`;
    Object.assign(status, { textContent, className: "" });
    settings.set("q", query.value);
    settings.set("lang", language.value);
    history.replaceState(null, "", `?${settings}`);
  } catch (error) {
    const textContent = /** @type {Error} */ (error).message;
    if (own === lastSearch) Object.assign(status, { textContent, className: "problem" });
  }
}

const showMore = () => show(list.children.length + PAGE_SIZE);
const shownCount = () => Math.max(list.children.length, PAGE_SIZE);

query.value = settings.get("q") ?? "";
query.addEventListener("input", () => search());
for (const select of [language, finish])
  select.addEventListener("change", () => search({ count: shownCount() }));
more.addEventListener("click", showMore);
new IntersectionObserver(([entry]) => entry.isIntersecting && showMore()).observe(more);
db.addEventListener("change", () => search({ readsGame: true, count: shownCount() }));
if (isLocal) db.follow();
search();
