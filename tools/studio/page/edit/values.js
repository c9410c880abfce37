// The cards' values: those in their files, and those that are typed and not saved yet.

import * as api from "../api.js";
import { inTurn, onReconnect, refresh, save, session } from "./session.js";

/** @import { Problem, Value, ValueChange, WrittenCard } from "./types.js" */
/** @typedef {{id: number, face: number | null, field: string}} Slot One field of one card or face. */
/**
 * @typedef {object} Typed A value that is not saved yet.
 * @property {string} game
 * @property {string} lang Empty unless it is for a translation.
 * @property {ValueChange} change
 * @property {"typing" | "due" | "refused"} state
 * @property {number} time When it was last typed in.
 * @property {Problem[]} [faults] The errors that a save found in this value itself.
 */

/** @type {Map<string, Typed>} */
const unsaved = new Map();
/** What the compiler last said of each card, by game and id. @type {Map<string, Problem[]>} */
const problems = new Map();
/** @type {Map<number, WrittenCard>} */
let written = new Map();
let writtenFor = "";
/** Why the cards' files cannot be read, if they cannot. */
export let unreadable = "";

/** Typed values are stored in the browser, so they outlast a reload and a closed tab. */
const storagePrefix = () => `typed ${session.folder} `;

/** @param {string} field */
const languageOf = (field) =>
  session.form?.fields.find(({ name }) => name === field)?.isTranslated ? session.lang : "";

/** @param {Slot} slot */
const keyOf = ({ id, face, field }) =>
  storagePrefix() + JSON.stringify([session.name, languageOf(field), id, face, field]);

/** @param {string} key @param {Typed | null} typed */
function keep(key, typed) {
  if (typed) {
    unsaved.set(key, typed);
    localStorage.setItem(key, JSON.stringify(typed));
  } else {
    unsaved.delete(key);
    localStorage.removeItem(key);
  }
}

const request = new api.Latest(api.written, (answer) => {
  unreadable = answer instanceof api.Refusal ? api.explained(answer) : "";
  if (!(answer instanceof api.Refusal)) written = new Map(answer.map((card) => [card.id, card]));
  refresh();
});

/** Keeps the values of these cards as their files have them. @param {number[]} ids */
export function follow(ids) {
  if (writtenFor !== `${session.name} ${session.lang}`) written = new Map();
  writtenFor = `${session.name} ${session.lang}`;
  if (session.isReady) request.ask({ ...session.params, id: ids.map(String) });
}

/** @param {number} id */
export const writtenCard = (id) => written.get(id);

/** @param {Slot} slot */
export const savedAt = ({ id, face, field }) =>
  written.get(id)?.rows[(face ?? -1) + 1]?.[field] ?? { written: null, value: null };

/** @param {Slot} slot */
export const typedAt = (slot) => unsaved.get(keyOf(slot));

/** The values of the game that could not be saved. */
export const refused = () =>
  [...unsaved.values()].filter(({ game, state }) => game === session.name && state === "refused");

/** @param {number} id */
const typedFor = (id) =>
  [...unsaved].filter(
    ([, { game, lang, change }]) =>
      game === session.name && change.id === id && (!lang || lang === session.lang),
  );

/** @param {number} id */
export const isTyping = (id) => typedFor(id).some(([, { state }]) => state === "typing");

/** A card's changes that are not saved yet. @param {number} id */
export const changesOf = (id) => typedFor(id).map(([, { change }]) => change);

/** The same, without the bad values, with which the card cannot be drawn. @param {number} id */
export const drawableChangesOf = (id) =>
  typedFor(id).flatMap(([, { change, faults }]) => (faults?.length ? [] : [change]));

/** @param {Problem} problem @param {Slot} slot */
const liesAt = ({ card, face, field }, slot) =>
  card === slot.id && field === slot.field && (face ?? null) === slot.face;

/** @param {Slot[]} slots @param {Value | null} to */
export function type(slots, to) {
  for (const slot of slots) {
    const before = typedAt(slot);
    const was = before ? before.change.was : savedAt(slot).written;
    const [game, lang] = [session.name, languageOf(slot.field)];
    const change = /** @type {ValueChange} */ ({ do: "value", ...slot, to, was });
    keep(keyOf(slot), { game, lang, change, state: "typing", time: performance.now() });
  }
  refresh();
}

/** Gives up what was typed. @param {Slot} slot */
export function revert(slot) {
  keep(keyOf(slot), null);
  noteProblems(slot.id, []);
  // The value that was given up may be what kept the card's others from being saved.
  send(
    typedFor(slot.id)
      .filter(([, { state }]) => state === "refused")
      .map(([key]) => key),
  );
}

/** @param {number} id @param {Problem[]} found */
export function noteProblems(id, found) {
  problems.set(`${session.name} ${id}`, found);
  refresh();
}

/**
 * What is wrong at a field. An error that lies at no field of the card goes to the one that was
 * typed in last.
 * @param {Slot} slot
 */
export function problemsAt(slot) {
  const faults = typedAt(slot)?.faults;
  if (faults?.length) return faults;
  const typed = typedFor(slot.id).map(([, one]) => one);
  const found = typed.length ? (problems.get(`${session.name} ${slot.id}`) ?? []) : [];
  const isLatest = typed.sort((a, b) => a.time - b.time).at(-1) === typedAt(slot);
  return found.filter((problem) =>
    problem.card === slot.id && problem.field && problem.field !== "id"
      ? liesAt(problem, slot)
      : isLatest && problem.isError,
  );
}

/**
 * Saves what is typed at some fields, as one edit. The cards' values that were refused go along, as
 * a rule of the game may need two to change together.
 * @param {Slot[]} slots
 */
export function commit(slots) {
  const keys = slots
    .map(keyOf)
    .filter((key) => unsaved.has(key) && unsaved.get(key)?.state !== "due");
  for (const key of keys) {
    const typed = /** @type {Typed} */ (unsaved.get(key));
    const isSame = JSON.stringify(typed.change.to) === JSON.stringify(typed.change.was);
    keep(key, isSame ? null : Object.assign(typed, { state: "due" }));
  }
  const waiting = slots
    .flatMap(({ id }) => typedFor(id))
    .filter(([, { state }]) => state === "refused");
  if (keys.length) send(keys, [...new Set(waiting.map(([key]) => key))]);
}

/** @param {string[]} keys @param {string[]} [others] */
function send(keys, others = []) {
  if (!keys.length) return;
  inTurn(async () => {
    const isSaved = await attempt([...keys, ...others]);
    // One value that is bad must not hold back another that is good by itself.
    if (!isSaved && others.length) await attempt(keys, { isQuiet: true });
  });
}

/** Gives false if the values are refused. @param {string[]} keys */
async function attempt(keys, { isQuiet = false } = {}) {
  const sent = keys.flatMap((key) => {
    const typed = unsaved.get(key);
    return typed && typed.state !== "typing" ? [{ key, typed }] : [];
  });
  if (!sent.length) return true;
  const target = {
    game: sent[0].typed.game,
    lang: sent.find(({ typed }) => typed.lang)?.typed.lang ?? "",
  };
  const changes = sent.map(({ typed }) => typed.change);
  /** @type {Problem[]} */
  let found = [
    { message: "not saved yet; press Enter to try again, or Escape to give it up", isError: true },
  ];
  let [isSaved, isInvalid] = [false, false];
  try {
    isSaved = Boolean(await save(target, changes));
  } catch (error) {
    const listed = error instanceof api.Refusal ? error.details.problems : undefined;
    isInvalid = Boolean(listed);
    found = listed ?? [{ message: `not saved: ${api.explained(error)}`, isError: true }];
  }
  for (const { key, typed } of sent) {
    const now = unsaved.get(key);
    const faults = found.filter((problem) => problem.isError && liesAt(problem, typed.change));
    if (!isSaved && now === typed) keep(key, Object.assign(typed, { state: "refused", faults }));
    if (!isSaved) continue;
    // More may have been typed meanwhile, and that now replaces what was just saved.
    if (now && now !== typed) now.change.was = typed.change.to;
    keep(key, now && now !== typed ? now : null);
    Object.assign(savedAt(typed.change), { written: typed.change.to, value: typed.change.to });
  }
  // Where several cards were changed together, each shows only its own errors.
  const ids = new Set(changes.map(({ id }) => id));
  for (const id of isQuiet ? [] : ids) {
    const own = found.filter(({ card }) => card === id || !ids.has(card ?? 0));
    problems.set(`${target.game} ${id}`, isSaved ? [] : own);
  }
  return !isInvalid;
}

let isRestored = false;

onReconnect(() => {
  const stored = isRestored
    ? []
    : Object.keys(localStorage).filter((key) => key.startsWith(storagePrefix()));
  // What was still being typed when the page closed may be half a word, so it waits for Enter.
  for (const key of stored)
    unsaved.set(key, { ...JSON.parse(localStorage[key]), state: "refused", time: 0 });
  if (isRestored) for (const [key, { state }] of unsaved) if (state === "refused") send([key]);
  isRestored = true;
  refresh();
});
