// The search box, and what it says about a bad query.

import { byId, capitalised, make, withCode } from "./dom.js";
import { view } from "./view.js";

/** A word is wrong until it is whole, so a mistake is shown only after a pause in the typing. */
const PAUSE_MS = 400;

const input = byId("query", HTMLInputElement);
const explanation = byId("query-error");
let timer = 0;

input.oninput = () => view.set({ q: input.value, card: null });
input.onblur = () => (explanation.hidden = true);
input.onfocus = () => (explanation.hidden = input.ariaInvalid !== "true");
input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.isComposing || !["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
  event.preventDefault();
  const library = view.get("charts") ? "show-charts" : view.get("table") ? "show-table" : "gallery";
  byId(view.get("card") ? "stage" : library).focus();
};

/** @param {import("./types.js").Field[]} fields */
export function showSearch(fields) {
  if (input.value !== view.get("q")) input.value = view.get("q");
  const choice = fields.find(({ choices }) => /^\S+$/.test(choices[0]?.name ?? ""));
  const number = fields.find(({ name, range }) => range && name !== "id");
  const examples = [
    choice && `${choice.name}:${choice.choices[0].name}`,
    number && `${number.name}>=${number.range?.[1]}`,
  ].filter(Boolean);
  input.placeholder = `Search by name${examples.length ? `, or by field: ${examples.join(" or ")}` : ""}`;
}

/** @param {import("./api.js").Refusal | null} refusal */
export function explain(refusal) {
  clearTimeout(timer);
  explanation.hidden = true;
  input.ariaInvalid = "false";
  if (!refusal) return;
  const [text, [start, end]] = [input.value, refusal.details.span ?? [0, 0]];
  const mistake = make("mark", {}, text.slice(start, end) || " ");
  explanation.replaceChildren(
    make("pre", { hidden: !refusal.details.span }, text.slice(0, start), mistake, text.slice(end)),
    make("p", {}, ...withCode(capitalised(refusal.message))),
    make("p", { className: "muted" }, ...withCode(capitalised(refusal.hint ?? ""))),
  );
  timer = setTimeout(() => {
    explanation.hidden = Boolean(view.get("card")) && document.activeElement !== input;
    input.ariaInvalid = "true";
  }, PAUSE_MS);
}
