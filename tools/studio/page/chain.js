// The modifications that a designer is trying. They live in the URL, and in no source.

import * as api from "./api.js";
import { byId, capitalised, make, refill, withCode } from "./dom.js";
import { view } from "./view.js";

/** @import { Built, Card } from "./types.js" */

const input = byId("modification", HTMLInputElement);
/** The card against which a typed modification is checked. */
let subject = { game: "", id: 0 };

const check = new api.Latest(api.card, (answer) => {
  if (answer instanceof api.Refusal) return explain(answer.message);
  const [{ text, error }] = answer.chain;
  if (error) return explain(error);
  input.value = "";
  view.set({ set: [...view.all("set"), text] });
});

input.oninput = () => explain("");
input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") {
    event.preventDefault();
    byId("stage").focus();
  }
  if (event.key === "Enter") submit();
};
byId("modify").onclick = submit;
byId("unmodify").onclick = () => replace([]);

function submit() {
  check.cancel();
  if (input.value.trim()) check.ask({ ...subject, set: [input.value] });
}

/** @param {string} error */
function explain(error) {
  input.ariaInvalid = String(Boolean(error));
  byId("modification-error").replaceChildren(...(error ? withCode(capitalised(error)) : []));
}

/** The button that was pressed is about to go, so the stage takes the focus. @param {string[]} set */
function replace(set) {
  byId("stage").focus();
  view.set({ set, mode: "try" });
}

/**
 * Adds to a number. Presses in a row make one modification.
 * @param {string} field @param {number} amount
 */
export function add(field, amount) {
  const set = view.all("set");
  const [, name, sign, digits] = /^(.+)([+-])=(\d{1,12})$/.exec(set.at(-1) ?? "") ?? [];
  if (name === field) {
    amount += Number(sign + digits);
    set.pop();
  }
  if (amount) set.push(`${field}${amount > 0 ? "+" : "-"}=${Math.abs(amount)}`);
  view.set({ set });
}

/** @param {string} game @param {Built} built @param {Card} card */
export function showChain(game, built, card) {
  if (game !== subject.game) explain("");
  subject = { game, id: card.id };
  const numbers = built.fields.filter(({ name }) =>
    card.values.some((row) => row.adds && row.name === name),
  );
  const [number] = numbers.sort((a, b) => b.step - a.step);
  input.placeholder = number ? `${number.name}+=${5 * number.step}` : "name=Another name";

  refill(byId("chain"), card.chain.map(chip));
  byId("unmodify").hidden = card.chain.length < 2;
  const notes = card.chain.flatMap(({ text, error }) =>
    error ? [`\`${text}\` is left out: ${error}`] : [],
  );
  if (card.missing && card.chain.length) {
    notes.push(`The fonts lack \`${card.missing}\`. Add that to \`characters\` in layout.yaml.`);
  }
  refill(
    byId("chain-notes"),
    notes.map((note) => make("p", {}, ...withCode(note))),
  );
}

/** @param {Card["chain"][0]} link @param {number} index */
function chip({ text, error }, index) {
  const className = error ? "chip broken" : "chip";
  const properties = { id: `link-${index}`, className, title: `Take out ${text}` };
  const button = make("button", properties, make("span", {}, text), "×");
  button.ariaLabel = properties.title;
  button.onclick = () => {
    const set = view.all("set");
    // A second click may come before the chips are made again.
    if (set.length === button.parentElement?.childElementCount) replace(set.toSpliced(index, 1));
  };
  return button;
}
