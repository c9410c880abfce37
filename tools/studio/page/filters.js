// The filter panel, made from a game's fields, and the query that it stands for.

import { byId, capitalised, clamp, make, refill } from "./dom.js";
import { view } from "./view.js";

/** @import { Field } from "./types.js" */

const YES_OR_NO = [
  { name: "yes", label: "Yes" },
  { name: "no", label: "No" },
];
const ENDS = [
  { prefix: "min", sign: ">=", label: "at least", round: Math.ceil },
  { prefix: "max", sign: "<=", label: "at most", round: Math.floor },
];

const panel = byId("filters");
/** Each brings one control into line with the URL. @type {(() => void)[]} */
let syncs = [];
let shownFields = "";

/** @param {Field} field */
const choicesOf = (field) => (field.kind === "boolean" ? YES_OR_NO : field.choices);

/**
 * A term for each filter that is set. What the URL holds and the game lacks is left out.
 * @param {Field[]} fields
 */
export function filterTerms(fields) {
  return fields.flatMap((field) => {
    const picked = view.all(`is.${field.name}`);
    const any = choicesOf(field)
      .filter(({ name }) => picked.includes(name))
      .map(({ name }) => field.name + field.operator + JSON.stringify(name));
    const limits = ENDS.flatMap(({ prefix, sign, round }) => {
      // Every value is whole, so "at least 2.5" is "at least 3".
      const limit = round(parseFloat(view.get(`${prefix}.${field.name}`)));
      const within = clamp(limit, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
      return field.range && !Number.isNaN(limit) ? [field.name + sign + within] : [];
    });
    return any.length ? [`(${any.join(" or ")})`] : limits;
  });
}

/** @param {Field[]} fields */
export function showFilters(fields) {
  if (JSON.stringify(fields) !== shownFields) {
    shownFields = JSON.stringify(fields);
    syncs = [];
    const groups = fields.filter(({ name }) => name !== "id").flatMap(group);
    const none = make("p", { className: "muted" }, "A game's enums and numbers become filters.");
    refill(panel, groups.length ? groups : [none]);
  }
  syncs.forEach((sync) => sync());
}

/** @param {Field} field @returns {HTMLElement[]} */
function group(field) {
  /** @type {HTMLElement[]} */
  const controls = field.range
    ? [limit(field, 0), make("span", { className: "muted" }, "to"), limit(field, 1)]
    : choicesOf(field).map((choice) => chip(field, choice));
  if (!controls.length) return [];
  const legend = make("legend", {}, capitalised(field.label));
  return [make("fieldset", {}, legend, make("div", {}, ...controls))];
}

/** @param {Field} field @param {Field["choices"][0]} choice */
function chip(field, { name, label }) {
  const key = `is.${field.name}`;
  const button = make("button", { className: "chip", id: `${key}.${name}` }, label || name);
  button.onclick = () => {
    const [picked, others] = [view.all(key), view.all(key).filter((other) => other !== name)];
    view.set({ [key]: picked.includes(name) ? others : [...others, name] });
  };
  syncs.push(() => (button.ariaPressed = String(view.all(key).includes(name))));
  return button;
}

/** @param {Field} field @param {0 | 1} end */
function limit(field, end) {
  const key = `${ENDS[end].prefix}.${field.name}`;
  const input = make("input", {
    id: key,
    type: "number",
    step: "any",
    placeholder: String(field.range?.[end]),
    ariaLabel: `${field.label}, ${ENDS[end].label}`,
  });
  input.oninput = () => view.set({ [key]: input.value });
  syncs.push(() => {
    if (input.value !== view.get(key)) input.value = view.get(key);
    input.ariaInvalid = String(input.validity.badInput);
  });
  return input;
}
