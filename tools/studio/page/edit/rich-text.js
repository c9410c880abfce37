// Help with typing rich text and costs: buttons, and completion for symbols, keywords and names.

import * as api from "../api.js";
import { make } from "../dom.js";
import { insert, matching } from "./completion.js";
import { session } from "./session.js";

/** @import { Offer, Suggestion, TextBox } from "./completion.js" */

/** With more symbols than this, the rest are found by typing `{`. */
const MAX_SYMBOL_BUTTONS = 14;
const MAX_CARDS = 8;
/** Every layout has these tags, and few cards use them. */
const RARE_TAGS = ["u", "s", "sup", "sub"];

/** The cards whose names hold some letters. @param {string} typed */
export async function cardsNamed(typed) {
  const q = typed.trim() ? `name:${JSON.stringify(typed.trim())}` : "";
  const params = { game: session.name, lang: session.lang, q, limit: MAX_CARDS };
  return api.search(params, new AbortController().signal).catch(() => []);
}

/** @param {string} name */
const pictureOf = (name) =>
  session.form?.symbols.includes(name) ? api.symbolUrl(session.name, name) : undefined;

/** @param {string} before @param {string[]} symbols @returns {Offer | null} */
export function suggestSymbols(before, symbols) {
  const typed = /\{([^{}\s]*)$/.exec(before);
  if (!typed) return null;
  const suggestions = matching(symbols, typed[1]).map((name) => ({
    label: name,
    insert: `{${name}}`,
    image: pictureOf(name),
  }));
  return { start: typed.index, suggestions };
}

/** @param {string} before @returns {Promise<Offer | null>} */
export async function suggestRichText(before) {
  const { fields = [], keywords = [], symbols = [] } = session.form ?? {};
  const field = /\$\{(\w*)$/.exec(before);
  if (field) {
    const names = fields
      .filter(({ type }) => !["rich", "art"].includes(type))
      .map(({ name }) => name);
    const suggestions = matching(names, field[1]).map((name) => ({
      label: name,
      insert: `\${${name}}`,
      note: "field",
    }));
    return { start: field.index, suggestions };
  }
  const named = /\[\[([^[\]\n]*)$/.exec(before);
  if (!named) return suggestSymbols(before, symbols);
  const takes = new Map(keywords.map(({ name, takes }) => [name, takes]));
  /** A keyword with parameters is left open, for them to be typed. @type {Suggestion[]} */
  const ofKeywords = matching([...takes.keys()], named[1]).map((name) => ({
    label: name,
    insert: takes.get(name)?.length ? `[[${name} ` : `[[${name}]]`,
    note: ["keyword", ...(takes.get(name) ?? [])].join(" · "),
  }));
  const cards = await cardsNamed(named[1]);
  const ofCards = cards.map(({ name }) => ({ label: name, insert: `[[${name}]]`, note: "card" }));
  return {
    start: named.index,
    suggestions: [...ofKeywords.slice(0, ofCards.length ? MAX_CARDS / 2 : MAX_CARDS), ...ofCards],
  };
}

/** @param {string} title @param {Node | string} face @param {() => void} onclick */
function button(title, face, onclick) {
  // The keyboard has its own ways to type each of these, so Tab passes them by.
  return make(
    "button",
    { className: "quiet", title, ariaLabel: title, tabIndex: -1, onclick },
    face,
  );
}

/** @param {TextBox} box @param {string} tag */
export function wrap(box, tag) {
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  insert(box, `<${tag}>${box.value.slice(start, end)}</${tag}>`);
  box.setSelectionRange(start + tag.length + 2, end + tag.length + 2);
}

/** @param {TextBox} box @param {string[]} symbols */
export function symbolButtons(box, symbols) {
  const buttons = symbols.slice(0, MAX_SYMBOL_BUTTONS).map((name) => {
    const src = pictureOf(name);
    return button(`{${name}}`, src ? make("img", { src, alt: "" }) : name, () =>
      insert(box, `{${name}}`),
    );
  });
  const more = button("Any symbol: type {", "{…}", () => insert(box, "{"));
  return symbols.length > MAX_SYMBOL_BUTTONS ? [...buttons, more] : buttons;
}

/** @param {TextBox} box */
export function richTextButtons(box) {
  const { symbols = [], tags = [] } = session.form ?? {};
  return [
    button("Bold (Ctrl+B)", make("b", {}, "B"), () => wrap(box, "b")),
    button("Italic (Ctrl+I)", make("i", {}, "I"), () => wrap(box, "i")),
    ...tags
      .filter((tag) => !RARE_TAGS.includes(tag))
      .map((tag) => button(`<${tag}>`, tag, () => wrap(box, tag))),
    button("This card’s name: type ${name}", "Name", () => insert(box, "${name}")),
    button("A keyword or another card: type [[", "[[…]]", () => insert(box, "[[")),
    ...symbolButtons(box, symbols),
  ];
}
