// Changes to the layout and to crops that are on show, and are not saved yet.

import * as api from "../api.js";
import { inTurn, onReconnect, refresh, save, session } from "./session.js";

/** @import { Address, CropChange, Problem, PropertyChange } from "./types.js" */
/**
 * @typedef {object} Pending
 * @property {string} game
 * @property {PropertyChange | CropChange} change
 * @property {() => void} onSaved Brings the page's copy of the file into line, until a new one comes.
 * @property {boolean} [isRefused]
 * @property {boolean} [isBad] It was refused as it gives the game an error, so it cannot be drawn.
 */

/** Keys that are pressed in a row, and a wheel that turns, make one edit. */
const PAUSE_MS = 450;

/** By a key that says what each is for. @type {Map<string, Pending>} */
const all = new Map();
let timer = 0;

const ofGame = () => [...all].filter(([, { game }]) => game === session.name);

export const pending = {
  /** What the compiler last said of them. @type {Problem[]} */
  problems: [],

  /** @param {string} key */
  get: (key) => (all.get(key)?.game === session.name ? all.get(key)?.change : undefined),

  changes: () => ofGame().map(([, { change }]) => change),

  drawable: () => ofGame().flatMap(([, { change, isBad }]) => (isBad ? [] : [change])),

  isRefused: () => ofGame().some(([, { isRefused }]) => isRefused),

  /** @param {string} key @param {Pending["change"]} change @param {() => void} onSaved */
  set(key, change, onSaved) {
    clearTimeout(timer);
    const before = this.get(key);
    if (before) change.was = before.was;
    all.set(key, { game: session.name, change, onSaved });
    refresh();
  },

  /** Gives up all of them. */
  clear() {
    clearTimeout(timer);
    for (const [key] of ofGame()) all.delete(key);
    this.problems = [];
    refresh();
  },

  /** Gives up those to an element and to its children. @param {Address} element */
  clearWithin(element) {
    const start = JSON.stringify(element);
    for (const [key, { change }] of ofGame())
      if ("at" in change && JSON.stringify(change.at.slice(0, element.length)) === start)
        all.delete(key);
  },

  /** Whether any of them has not been tried yet. */
  isFresh: () => ofGame().some(([, { isRefused }]) => !isRefused),

  commitSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => this.commit(), PAUSE_MS);
  },

  /** Saves all of them, as one edit if the game allows. Those that cannot be saved stay. */
  commit() {
    clearTimeout(timer);
    const [target, wanted] = [{ game: session.name, lang: session.lang }, ofGame()];
    if (!wanted.length) return;
    inTurn(async () => {
      const sent = wanted.filter(([key, one]) => all.get(key) === one);
      const good = sent.filter(([, one]) => !one.isBad);
      await attempt(target, sent);
      // A bad value must not hold back the others. Alone again, it gets its own message back.
      const bad = sent.filter((entry) => entry[1].isBad && !good.includes(entry));
      if (good.length && bad.length && good.every(([key]) => all.has(key)))
        for (const some of [good, bad]) await attempt(target, some);
    });
  },
};

/** Words for what a change is to. @param {Pending["change"]} change */
function subjectOf(change) {
  if (change.do === "crop") return `the crop of ${change.picture}`;
  const step = change.at.at(-1);
  return `the ${change.name} of ${typeof step === "string" ? step : step?.label}`;
}

/** @param {{game: string, lang: string}} target @param {[string, Pending][]} sent */
async function attempt(target, sent) {
  const changes = sent.map(([, { change }]) => change);
  const differing = changes.filter(({ to, was }) => JSON.stringify(to) !== JSON.stringify(was));
  try {
    // A change that the designer thinks better of is given up.
    const isSaved = Boolean(await save(target, differing));
    pending.problems = [];
    for (const [key, one] of sent) {
      const now = all.get(key);
      if (now === one) all.delete(key);
      else if (now && isSaved) now.change.was = one.change.to;
      if (isSaved) one.onSaved();
    }
  } catch (error) {
    const listed = error instanceof api.Refusal ? error.details.problems : undefined;
    const lead = `${differing.map(subjectOf).join(", ")} is not saved`;
    const found = listed ?? [{ message: api.explained(error), isError: true }];
    pending.problems = found.map((one, index) =>
      index ? one : { ...one, message: `${lead}: ${one.message}` },
    );
    for (const [, one] of sent) Object.assign(one, { isRefused: true, isBad: Boolean(listed) });
  }
}

onReconnect(() => pending.isRefused() && pending.commit());
addEventListener("beforeunload", (event) => all.size && event.preventDefault());
