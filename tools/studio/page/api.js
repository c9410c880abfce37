// Requests to the server.

/** @import { Card, Deck, Entry, Look, State, Tally } from "./types.js" */
/** @import { CaseId, Fit, Form, Made, Outline, Preview, Problem, WrittenCard } from "./edit/types.js" */
/** @typedef {Record<string, string | number | boolean | string[]>} Params */

/**
 * @typedef {object} Details What else a refusal may say.
 * @property {[number, number]} [span] The part of a typed query that is at fault.
 * @property {boolean} [taken] A deck's file holds someone else's work.
 * @property {Problem[]} [problems] The errors that an edit would cause.
 * @property {{change: number, theirs: any}} [conflict] The value that a file has by now.
 * @property {string[]} [shared] The aliases of a value that is edited.
 * @property {boolean} [overwritten] A file has changed where an edit is to be undone.
 */

/** The server's reason for not answering. */
export class Refusal extends Error {
  /** @param {{message: string, hint?: string} & Details} body */
  constructor({ message, hint, ...details }) {
    super(message);
    this.hint = hint;
    this.details = details;
  }
}

/** Why a request failed, and what to do. @param {unknown} error */
export function explained(error) {
  if (!(error instanceof Refusal)) return "`cardpress watch` did not answer";
  return error.hint ? `${error.message}; ${error.hint}` : error.message;
}

/** The server takes no larger file. */
const MAX_UPLOAD_BYTES = 32 << 20;

/** What is empty, false or 0 is left out. @param {string} route @param {Params} params */
function address(route, params) {
  const pairs = Object.entries(params).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value === true ? 1 : value)]] : [])),
  );
  return `/api/${route}?${new URLSearchParams(pairs)}`;
}

/** @param {string} route @param {Params} params @param {RequestInit} options */
async function ask(route, params, options) {
  const response = await fetch(address(route, params), options);
  const body = await response.json();
  if (!response.ok) throw new Refusal(body);
  return body;
}

/**
 * Answers once the revision is not `after`.
 * @param {number} after
 * @param {AbortSignal} signal
 * @returns {Promise<State>}
 */
export const state = (after, signal) => ask("state", { after }, { signal });

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<Entry[]>} */
export async function search(params, signal) {
  /** @type {[number, string, string, number, Entry["mark"]][]} */
  const rows = await ask("search", params, { signal });
  return rows.map(([id, name, stamp, art, mark]) => ({ id, name, stamp, art, mark }));
}

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<Card>} */
export const card = (params, signal) => ask("card", params, { signal });

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<Tally[]>} */
export const stats = (params, signal) => ask("stats", params, { signal });

/** @param {string} game @param {number} id @param {number} art */
export const chooseArt = (game, id, art) =>
  ask("art", { game, id }, { method: "PUT", body: JSON.stringify({ art }) });

/** @param {object} body */
const post = (body) => ({ method: "POST", body: JSON.stringify(body) });

/** @param {string} game @returns {Promise<string[]>} */
export const decks = (game) => ask("decks", { game }, {});

/** @param {string} game @param {string} file @returns {Promise<{text: string, version: string}>} */
export const openDeck = (game, file) => ask("deck", { game, file }, {});

/**
 * @param {string} game
 * @param {string} file
 * @param {string} text
 * @param {string | null} version Of the file that it may replace.
 * @returns {Promise<{path: string, version: string}>}
 */
export const saveDeck = (game, file, text, version) =>
  ask("deck", { game, file }, { method: "PUT", body: JSON.stringify({ text, version }) });

/** @param {Params} params @param {string} text @param {object} [edit] @returns {Promise<Deck>} */
export const editDeck = (params, text, edit) => ask("deck", params, post({ text, edit }));

/** @param {Params} params @param {string} text @returns {Promise<{text: string, warnings: string[]}>} */
export const listDeck = (params, text) => ask("deck/list", params, post({ text }));

/** @param {Params} params @param {string} text */
export async function exportDeck(params, text) {
  const response = await fetch(address("deck/export", params), post({ text }));
  if (!response.ok) throw new Refusal(await response.json());
  const warnings = new URLSearchParams(response.headers.get("cardpress-warnings") ?? "");
  return { blob: await response.blob(), warnings: warnings.getAll("warning") };
}

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<Form>} */
export const form = (params, signal) => ask("form", params, { signal });

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<WrittenCard[]>} */
export const written = (params, signal) => ask("written", params, { signal });

/** @param {Params} params @param {AbortSignal} signal @returns {Promise<Outline>} */
export const outline = (params, signal) => ask("outline", params, { signal });

/** @param {Params} params @param {object} body @returns {Promise<Preview>} */
export const preview = (params, body) => ask("preview", params, post(body));

/**
 * @param {Params} params Its `body` is JSON, with the `uses` to count and the `texts` to rank by.
 * @param {AbortSignal} signal
 * @returns {Promise<{uses: CaseId[][], counts: number[], fits: Fit[]}>}
 */
export async function reach({ body, ...params }, signal) {
  const request = JSON.parse(String(body));
  return { uses: request.uses, ...(await ask("reach", params, { ...post(request), signal })) };
}

/** @param {string} game @param {object} edit @returns {Promise<Made>} */
export const edit = (game, edit) =>
  ask("edit", { game }, { method: "PUT", body: JSON.stringify(edit) });

/** @param {string} route @param {Params} params @param {File} file */
async function sendFile(route, params, file) {
  // The server would hang up on it, and the browser would then give no reason.
  if (file.size > MAX_UPLOAD_BYTES)
    throw new Refusal({ message: "a file is at most 32 MiB", hint: "make it smaller" });
  return ask(route, { ...params, name: file.name }, { method: "PUT", body: file });
}

/** @param {string} game @param {object} edit @param {File} file @returns {Promise<Made>} */
export const upload = (game, edit, file) =>
  sendFile("upload", { game, edit: JSON.stringify(edit) }, file);

/**
 * @param {"undo" | "redo"} direction @param {string} game @param {boolean} overwrite
 * @returns {Promise<{label: string | null}>}
 */
export const go = (direction, game, overwrite) =>
  ask(direction, { game, overwrite }, { method: "PUT" });

/** @param {string} game @returns {Promise<{warnings: string[]}>} */
export const startFrom = (game) => ask("start", { game }, { method: "PUT" });

/** @param {File} file @param {string} look @returns {Promise<{warnings: string[]}>} */
export const startFromSheet = (file, look) => sendFile("start/sheet", { look }, file);

/** @param {string} game */
export const coverUrl = (game) => address("cover", { game });

/** @param {string} game @param {string} name */
export const symbolUrl = (game, name) => address("symbol", { game, name });

/**
 * @param {string} game
 * @param {{id: number, stamp: string, art: number, side?: number}} card
 * @param {number} width In device pixels.
 * @param {Look} [look]
 */
export const pictureUrl = (game, { id, stamp, art, side = 0 }, width, look = {}) =>
  address("picture", { game, id, side, width, art, ...look, stamp });

/**
 * Keeps one request current: asking for another cancels it, and asking for the same does nothing.
 * @template T
 */
export class Latest {
  #key = "";
  #controller = new AbortController();

  /**
   * @param {(params: Params, signal: AbortSignal) => Promise<T>} request
   * @param {(answer: T | Refusal) => void} show
   */
  constructor(request, show) {
    this.request = request;
    this.show = show;
  }

  /** @param {Params} params */
  async ask(params) {
    const key = JSON.stringify(params);
    if (key === this.#key) return;
    this.cancel();
    this.#key = key;
    const { signal } = this.#controller;
    const answer = await this.request(params, signal).catch((error) =>
      error instanceof Refusal ? error : null,
    );
    if (signal.aborted) return;
    // With no answer the server is away, and the page asks again when it is back.
    if (answer === null) this.#key = "";
    else this.show(answer);
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#key = "";
  }
}
