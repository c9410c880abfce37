// A deck as the panel shows it: the rules that it breaks, its zones, and its curve.

import { byId, capitalised, count, make, refill, withCode } from "./dom.js";

/** @import { Deck, Line, Zone } from "./types.js" */

const scroller = byId("deck-rest");
/** The rows on show. While the pointer is over them, one whose last copy has gone stays. @type {Line[]} */
let shownLines = [];
/** Shows the list again as it is. */
let showAgain = () => {};

scroller.onpointerleave = () => showAgain();

/** @param {Line} line */
const idOf = ({ zone, id, name, art }) => `line-${zone}-${id ?? name}-${art}`;

/** @param {Deck} deck @param {(edit: object) => void} edit */
export function showList(deck, edit) {
  const isHeld = scroller.matches(":hover");
  const under = scroller.querySelector(".line:hover");
  const [top, height] = [under?.getBoundingClientRect().y ?? NaN, scroller.scrollHeight];
  const lines = deck.zones.flatMap((zone) => zone.lines);
  const now = new Map(lines.map((line) => [idOf(line), line]));
  const kept = isHeld ? shownLines.map((line) => now.get(idOf(line)) ?? { ...line, count: 0 }) : [];
  shownLines = [...new Set([...kept, ...lines])];
  showAgain = () => showList(deck, edit);

  // If the list became shorter, one that is scrolled to its end would slide.
  byId("deck-content").style.minHeight = isHeld ? `${height}px` : "";
  showRules(deck);
  showZones(deck, edit);
  showCurve(deck);
  // A card that is moved to a zone above makes a new row there.
  const shift = (document.getElementById(under?.id ?? "")?.getBoundingClientRect().y ?? NaN) - top;
  if (shift > 0) byId("deck-content").style.minHeight = `${height + shift}px`;
  scroller.scrollTop += shift || 0;
}

/** @param {Deck} deck */
function showRules({ broken }) {
  const panel = byId("deck-rules");
  panel.className = byId("deck-verdict").className = broken.length ? "broken" : "legal";
  byId("deck-verdict").textContent = broken.length
    ? `Breaks ${count(broken.length, "rule")}`
    : "Legal";
  panel.replaceChildren(
    make("strong", {}, broken.length ? "Not legal" : "Legal"),
    ...broken.map(({ message }) => make("p", {}, ...withCode(message))),
  );
}

/** @param {Zone} zone */
function size({ lines, min, max }) {
  const total = lines.reduce((sum, line) => sum + line.count, 0);
  if (max === null) return min ? `${total} of ${min} or more` : String(total);
  return `${total} of ${min === max ? max : min ? `${min}–${max}` : `up to ${max}`}`;
}

/** @param {Deck} deck @param {(edit: object) => void} edit */
function showZones(deck, edit) {
  const faulted = new Set(deck.broken.flatMap(({ cards }) => cards));
  /** @param {Zone} zone @param {Line} line */
  const row = (zone, line) => {
    const name = line.name || `Card ${line.id}`;
    const id = idOf(line);
    /** @param {string} action @param {string} sign @param {string} title */
    const step = (action, sign, title) => {
      const onclick = () => edit({ ...line, do: action });
      const labels = { title, ariaLabel: `${title}: ${name}` };
      return make(
        "button",
        { id: `${id}-${action}`, className: "quiet", onclick, ...labels },
        sign,
      );
    };
    const homes = deck.zones.filter((own) => own !== zone && line.homes.includes(own.name));
    const move = make(
      "select",
      {
        id: `${id}-move`,
        title: "Move one to another zone",
        ariaLabel: `Move one: ${name}`,
        disabled: !homes.length,
        onchange: () => edit({ ...line, do: "move", to: move.value }),
      },
      make("option", { value: "", hidden: true }, "Move"),
      ...homes.map((home) => new Option(home.label, home.name)),
    );
    move.value = "";
    const isFaulted = !line.stamp || faulted.has(line.id ?? NaN);
    return make(
      "div",
      { id, className: !line.count ? "line muted" : isFaulted ? "line faulted" : "line" },
      make("b", {}, String(line.count)),
      make("span", { title: name }, line.stamp ? name : `${name} (unknown)`),
      move,
      step("fewer", "−", "One fewer"),
      step("more", "+", "One more"),
    );
  };
  /** @param {Zone} zone @param {Line} line */
  const isIn = (zone, line) =>
    zone.lines.includes(line) || (!line.count && line.zone === zone.name);
  const sections = deck.zones.map((zone) =>
    make(
      "section",
      {},
      make("h2", {}, zone.label, make("span", {}, size(zone))),
      ...shownLines.filter((line) => isIn(zone, line)).map((line) => row(zone, line)),
    ),
  );
  const hint = "Click a card to add it, and right-click to take it out. Shift-click opens it.";
  const hadFocus = byId("deck-zones").contains(document.activeElement);
  refill(
    byId("deck-zones"),
    shownLines.length ? sections : [make("p", { className: "muted" }, hint)],
  );
  if (hadFocus && document.activeElement === document.body) byId("deck-zones").focus();
}

/** Gives a menu its options, and keeps its choice. @param {string} id @param {string[][]} pairs */
export function offer(id, pairs) {
  const menu = byId(id, HTMLSelectElement);
  const chosen = menu.value;
  menu.replaceChildren(...pairs.map(([value, label]) => new Option(label, value)));
  if (pairs.some(([value]) => value === chosen)) menu.value = chosen;
  return menu;
}

/** @param {Deck} deck */
function showCurve(deck) {
  const menu = offer(
    "deck-field",
    deck.curves.map(({ field, label }) => [field, capitalised(label)]),
  );
  menu.onchange = () => showCurve(deck);
  const bars = deck.curves[menu.selectedIndex]?.curve ?? [];
  const tallest = Math.max(1, ...bars.map((bar) => bar.count));
  const columns = bars.map((bar) => {
    const fill = make("i");
    fill.style.height = `${(44 * bar.count) / tallest}px`;
    const title = `${bar.label}: ${count(bar.count, "card")}`;
    const label = make("span", {}, bar.label.replace(/ to .*/, ""));
    return make("div", { title }, bar.count ? String(bar.count) : "", fill, label);
  });
  byId("deck-curve").hidden = !bars.length;
  byId("deck-bars").replaceChildren(...columns);
}
