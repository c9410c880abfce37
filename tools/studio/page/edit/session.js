// The game that is being edited, and the one queue that all saves to its files go through.

import * as api from "../api.js";
import { ask, tell } from "../dialog.js";
import { byId, make } from "../dom.js";

/** @import { Game } from "../types.js" */
/** @import { Change, Form, Made, Value } from "./types.js" */

export const session = {
  /** @type {Game | undefined} */
  game: undefined,
  /** @type {Form | null} */
  form: null,
  folder: "",
  canWrite: false,
  /** Whether the server is there, and has built the game. */
  isReady: false,
  /** How many saves have ended. An answer that was asked for before one of them is out of date. */
  saves: 0,
  get name() {
    return this.game?.name ?? "";
  },
  get lang() {
    return this.game?.built?.lang ?? "";
  },
  /** The parameters of a request whose answer follows the game's files. */
  get params() {
    return { game: this.name, lang: this.lang, revision: `${this.game?.revision}-${this.saves}` };
  },
};

/** @type {(() => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const reconnectListeners = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** How many tasks have not ended. All but the first are still to be sent. */
let queued = 0;

/** Has the editing parts of the page show themselves again. */
export const refresh = () => listeners.forEach((listener) => listener());
/** @param {() => void} listener */
export const onRefresh = (listener) => listeners.push(listener);
/** @param {() => void} listener */
export const onReconnect = (listener) => reconnectListeners.push(listener);

const formRequest = new api.Latest(api.form, (answer) => {
  if (!(answer instanceof api.Refusal)) session.form = answer;
  refresh();
});

/**
 * @param {Game | undefined} game
 * @param {{folder: string, canWrite: boolean, isReady: boolean}} server
 */
export function showSession(game, server) {
  const isBack = server.isReady && !session.isReady;
  if (game?.name !== session.game?.name) session.form = null;
  Object.assign(session, server, { game });
  byId("history").hidden = !game || !session.canWrite;
  for (const direction of /** @type {const} */ (["undo", "redo"])) {
    const label = game?.[direction];
    const [verb, keys] = direction === "undo" ? ["Undo", "Ctrl+Z"] : ["Redo", "Ctrl+Shift+Z"];
    byId(direction).ariaDisabled = String(!label);
    byId(direction).title = `${verb}${label ? ` ${label}` : ""} (${keys})`;
  }
  if (game?.built && session.canWrite && session.isReady) formRequest.ask(session.params);
  refresh();
  if (isBack) reconnectListeners.forEach((listener) => listener());
}

/**
 * Runs a task once the saves before it have ended.
 * @template T
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
export function inTurn(task) {
  queued++;
  byId("saving").hidden = false;
  const result = queue.then(task).finally(() => {
    queued--;
    byId("saving").hidden = !queued;
    session.saves++;
    refresh();
  });
  queue = result.catch(() => {});
  return result;
}

/** @param {Value | object | null} value */
function quoted(value) {
  const text = Object.values(value && typeof value === "object" ? value : [value]).flat();
  return make("blockquote", {}, text.filter(Boolean).join(", ") || make("i", {}, "nothing"));
}

/** @param {Change} change @param {Value | object | null} theirs */
function askAboutConflict(change, theirs) {
  if (!("to" in change)) {
    const body = ["This element has been changed in layout.yaml since the page last saw it."];
    return ask("Delete it all the same?", body, { theirs: "Keep it", mine: "Delete it" });
  }
  const body = ["The file now has:", quoted(theirs), "You have:", quoted(change.to)];
  const answers = { mine: "Save mine", theirs: "Keep the file’s" };
  return ask("This value was changed in an editor too", body, answers);
}

/** @param {api.Refusal} refusal */
function askAboutAliases({ message, details }) {
  const others = (details.shared ?? []).map((place) => make("li", {}, place));
  const body = [`T${message.slice(1)}:`, make("ul", {}, ...others)];
  const answers = { keep: "Change only this one", follow: "Change them all", cancel: "Cancel" };
  return ask("Other values would change too", body, answers);
}

/**
 * Saves some changes, and asks about each conflict and alias. It gives null if the designer does
 * not want to save yet. A change that they give up is left out. Call it inside `inTurn`.
 * @param {{game: string, lang: string}} target
 * @param {Change[]} changes
 * @param {File} [picture]
 * @returns {Promise<Made | null>}
 */
export async function save({ game, lang }, changes, picture) {
  const edit = {
    language: lang || null,
    changes: changes.map((one) => ({ ...one })),
    aliases: "ask",
  };
  while (edit.changes.length) {
    try {
      return await (picture ? api.upload(game, edit, picture) : api.edit(game, edit));
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      const { conflict, shared } = error.details;
      if (conflict) {
        const answer = await askAboutConflict(edit.changes[conflict.change], conflict.theirs);
        if (!answer) return null;
        if (answer === "mine")
          Object.assign(edit.changes[conflict.change], { was: conflict.theirs });
        else edit.changes.splice(conflict.change, 1);
      } else if (shared) {
        edit.aliases = await askAboutAliases(error);
        if (!["keep", "follow"].includes(edit.aliases)) return null;
      } else throw error;
    }
  }
  return { card: null, element: null };
}

/**
 * Saves a change that holds nothing typed, such as a button's. A failure is shown as a notice.
 * @param {Change} change
 * @param {File} [picture]
 */
export function perform(change, picture) {
  const target = { game: session.name, lang: session.lang };
  tell("");
  return inTurn(() => save(target, [change], picture)).catch((error) => {
    const place = error instanceof api.Refusal ? error.details.problems?.[0]?.place : null;
    const isNamed = place && ["delete", "remove"].includes(change.do);
    const verdict = isNamed ? "Not deleted, as something else needs it." : "Not saved.";
    tell(`${verdict} ${place ? `${place}: ` : ""}${api.explained(error)}`, { failed: true });
    return null;
  });
}

/** @param {"undo" | "redo"} direction */
export function go(direction) {
  const game = session.name;
  const step = async (overwrite = false) => {
    const { label } = await api.go(direction, game, overwrite);
    tell(
      label ? `${direction === "undo" ? "Undid" : "Redid"} ${label}` : `Nothing to ${direction}`,
    );
  };
  const afterAsking = async (/** @type {unknown} */ error) => {
    if (!(error instanceof api.Refusal && error.details.overwritten)) throw error;
    const answers = {
      theirs: "Keep the file’s",
      mine: `${direction === "undo" ? "Undo" : "Redo"} anyway`,
    };
    const body = [`${error.message}. Going on would replace that change.`];
    if ((await ask("This value was changed in an editor too", body, answers)) === "mine")
      await step(true);
  };
  inTurn(() => step().catch(afterAsking)).catch((error) =>
    tell(api.explained(error), { failed: true }),
  );
}

byId("undo").onclick = () => go("undo");
byId("redo").onclick = () => go("redo");
addEventListener("beforeunload", (event) => queued > 1 && event.preventDefault());
