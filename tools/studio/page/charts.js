// The charts of the cards that match, in the gallery's place. A click on a bar narrows the search.

import * as api from "./api.js";
import { byId, capitalised, count, make, refill } from "./dom.js";
import { view } from "./view.js";

/** @import { Bar, Tally } from "./types.js" */

const panel = byId("chart-columns");
// The search box explains a bad query, and the last good charts stay.
const request = new api.Latest(api.stats, (answer) => {
  if (!(answer instanceof api.Refusal)) refill(panel, answer.map(chart));
});
let shownGame = "";

byId("show-charts").onclick = () =>
  view.set({ charts: view.get("charts") ? null : "1", table: null });

/** @param {(api.Params & {game: string}) | null} search Null if there are no cards to count. */
export function showCharts(search) {
  const on = Boolean(view.get("charts"));
  byId("show-charts").ariaPressed = String(on);
  byId("charts").hidden = !on;
  if (search?.game !== shownGame) panel.replaceChildren();
  shownGame = search?.game ?? "";
  if (on && search) request.ask(search);
  else request.cancel();
}

/** @param {string} terms */
function narrow(terms) {
  const typed = view.get("q").trim();
  if (` ${typed} `.includes(` ${terms} `) && !/\bor\b/i.test(typed)) return;
  // A space binds tighter than `or`.
  const before = /\bor\b/i.test(typed) ? `(${typed})` : typed;
  view.set({ q: `${before} ${terms}`.trim() }, { remember: true });
}

/** @param {number} number */
const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {Tally} tally */
function chart({ field, label, curve, values, omitted, missing, mean, median }) {
  const bars = [...curve, ...values];
  const longest = Math.max(1, ...bars.map((bar) => bar.count));
  /** @param {Bar} bar */
  const row = (bar) => {
    const fill = make("span", { className: "fill", hidden: !bar.count || bar === missing });
    fill.style.width = `${(100 * bar.count) / longest}%`;
    const button = make(
      "button",
      {
        id: `bar-${field}-${bar.label}`,
        className: bar === missing || !bar.count ? "bar muted" : "bar",
        title: bar.query ?? bar.label,
        ariaLabel: `${label} ${bar.label}: ${count(bar.count, "card")}`,
        disabled: !bar.count || !bar.query,
        onclick: () => narrow(bar.query ?? ""),
      },
      make("span", { className: "label" }, bar.label),
      make("span", {}, fill),
      make("span", { className: "figure" }, figure(bar.count)),
    );
    button.classList.toggle("apart", curve.length > 0 && bar === values[0]);
    return button;
  };
  const averages =
    mean === null || median === null ? "" : `mean ${figure(mean)} · median ${figure(median)}`;
  return make(
    "section",
    { className: "chart" },
    make("h2", {}, capitalised(label), make("span", {}, averages)),
    ...[...bars, ...(missing.count ? [missing] : [])].map(row),
    make("p", { className: "muted", hidden: !omitted }, `and ${count(omitted, "rarer value")}`),
  );
}
