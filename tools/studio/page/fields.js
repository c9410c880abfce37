// A card's fields, with what is printed beside each value that is modified.

import { add } from "./chain.js";
import { capitalised, make } from "./dom.js";

/** @import { Built, Card, Row, Run } from "./types.js" */

/** @param {Built} built @param {Card} card */
export function fields(built, card) {
  // The heading has the name of a card with one face.
  const hasFaces = card.values.some(({ face }) => face > 0);
  const rows = card.values.filter(({ name, printed }) => name !== "name" || hasFaces || printed);
  return rows.map((row) => {
    const trend = ["lower", "", "higher"][row.trend + 1];
    const now = make(row.printed ? "ins" : "span", { className: trend }, ...styled(row.value));
    const printed = row.printed ? [make("del", { title: "Printed" }, ...styled(row.printed))] : [];
    const value = make("dd", {}, now, ...printed, ...(row.adds ? [stepper(built, row)] : []));
    const line = make(
      "div",
      { className: row.kind },
      make("dt", {}, capitalised(row.label)),
      value,
    );
    line.dataset.field = row.name;
    return line;
  });
}

/** @param {Run[]} runs */
function styled(runs) {
  if (!runs.length) return ["none"];
  return runs.map(({ text, italic, bold, symbol }) => {
    if (symbol) return make("span", { className: "symbol", title: text }, text.slice(1, -1));
    const inner = italic ? make("i", {}, text) : text;
    return bold ? make("b", {}, inner) : inner;
  });
}

/** @param {Built} built @param {Row} row */
function stepper(built, { name, label, face }) {
  const step = built.fields.find((field) => field.name === name)?.step ?? 1;
  /** @param {string} id @param {string} sign @param {string} title @param {number} amount */
  const button = (id, sign, title, amount) =>
    make(
      "button",
      { id: `${id}-${face}-${name}`, title, ariaLabel: title, onclick: () => add(name, amount) },
      sign,
    );
  return make(
    "span",
    { className: "stepper joined" },
    button("less", "−", `Subtract ${step} from ${label}`, -step),
    button("more", "+", `Add ${step} to ${label}`, step),
  );
}
