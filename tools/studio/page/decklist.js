// A deck as the panel shows it: the rules that it breaks, its zones, and its curve.

import { byId, capitalised, count, make, refill, withCode } from "./dom.js";

/** @import { Deck, Line, Zone } from "./types.js" */

/** @param {Deck} deck */
export function showRules({ broken }) {
  const panel = byId("deck-rules");
  panel.className = broken.length ? "broken" : "legal";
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
export function showZones(deck, edit) {
  const faulted = new Set(deck.broken.flatMap(({ cards }) => cards));
  /** @param {Zone} zone @param {Line} line */
  const row = (zone, line) => {
    const name = line.name || `Card ${line.id}`;
    const id = `line-${zone.name}-${line.id ?? name}-${line.art}`;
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
      { className: isFaulted ? "line faulted" : "line" },
      make("b", {}, String(line.count)),
      make("span", { title: name }, line.stamp ? name : `${name} (unknown)`),
      move,
      step("fewer", "−", "One fewer"),
      step("more", "+", "One more"),
    );
  };
  const sections = deck.zones.map((zone) =>
    make(
      "section",
      {},
      make("h2", {}, zone.label, make("span", {}, size(zone))),
      ...zone.lines.map((line) => row(zone, line)),
    ),
  );
  const hint = "Click a card to add it, and right-click to take it out. Shift-click opens it.";
  const isEmpty = deck.zones.every(({ lines }) => !lines.length);
  refill(byId("deck-zones"), isEmpty ? [make("p", { className: "muted" }, hint)] : sections);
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
export function showCurve(deck) {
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
