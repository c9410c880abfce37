// Requests to the server.

/** @import { Card, Deck, Entry, Look, State, Tally } from "./types.js" */
/** @typedef {Record<string, string | number | boolean | string[]>} Params */

/** The server's reason for not answering. */
export class Refusal extends Error {
  /** @param {{message: string, hint?: string, span?: [number, number], taken?: boolean}} body */
  constructor(body) {
    super(body.message);
    this.hint = body.hint;
    this.span = body.span;
    this.taken = body.taken;
  }
}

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
