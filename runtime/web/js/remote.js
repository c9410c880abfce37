// The page's side of the worker: a database whose calls are answered there.

import { CardpressError } from "./error.js";

/** @import { CardDatabase, GameInfo } from "./index.js" */

/**
 * @typedef {object} Call
 * @property {number} id
 * @property {string[]} files The blob's address, and then those of its patches.
 * @property {string} [language]
 * @property {string} method
 * @property {unknown[]} parameters
 */

/** @typedef {Exclude<keyof CardDatabase, "info" | "inLanguage" | "patched" | "draw" | "refresh">} Method */

/** A database that is followed is checked for a rebuild this often, in milliseconds. */
const FOLLOW_EVERY = 500;

/** @type {Worker | null} */
let worker = null;
let lastId = 0;
/** @type {Map<number, { resolve: (value: any) => void, reject: (error: Error) => void }>} */
const waiting = new Map();

function startWorker() {
  const started = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data: { id, value, error } }) => {
    if (error) waiting.get(id)?.reject(new CardpressError(error.code, error.message));
    else waiting.get(id)?.resolve(value);
    waiting.delete(id);
  });
  started.addEventListener("error", () => {
    worker = null;
    const error = new CardpressError("download", "cannot start the worker that draws cards");
    for (const { reject } of waiting.values()) reject(error);
    waiting.clear();
  });
  return started;
}

/** A game in the page's worker. It has a `change` event, for when it takes up a rebuild. */
export class WorkerDatabase extends EventTarget {
  #files;
  #followers = 0;
  #isPolling = false;
  /** A call has failed for want of a sound blob, so its cards must try again once there is one. */
  #awaitsBlob = false;

  /**
   * `openInWorker` makes one.
   * @param {string[]} files
   */
  constructor(files) {
    super();
    this.#files = files;
  }

  /**
   * @param {string} [language]
   * @returns {Promise<GameInfo>}
   */
  info(language) {
    return this.#send(language, "info", []);
  }

  /**
   * Calls one of a database's methods, as in `call("fr", "search", "dragon")`.
   * @template {Method} Name
   * @param {string | undefined} language The default is the cards' own.
   * @param {Name} method
   * @param {Parameters<CardDatabase[Name]>} parameters
   * @returns {Promise<Awaited<ReturnType<CardDatabase[Name]>>>}
   */
  call(language, method, ...parameters) {
    return this.#send(language, method, parameters);
  }

  /**
   * Takes up a rebuilt blob, and says whether there was one.
   * @returns {Promise<boolean>}
   */
  async refresh() {
    const hasChanged = await this.#send(undefined, "refresh", []);
    if (hasChanged) this.dispatchEvent(new Event("change"));
    return hasChanged;
  }

  /**
   * Looks for rebuilds until the signal is aborted.
   * @param {AbortSignal} [signal]
   */
  follow(signal) {
    if (signal?.aborted) return;
    signal?.addEventListener("abort", () => this.#followers--);
    this.#followers++;
    if (!this.#isPolling) this.#poll();
  }

  async #poll() {
    this.#isPolling = true;
    while (this.#followers > 0) {
      await new Promise((resolve) => setTimeout(resolve, FOLLOW_EVERY));
      // A blob may be away or half copied for a moment. The old one stays until the next look.
      if (document.hidden) continue;
      const hasChanged = await this.refresh().catch(() => null);
      if (hasChanged === null || !this.#awaitsBlob) continue;
      this.#awaitsBlob = false;
      if (!hasChanged) this.dispatchEvent(new Event("change"));
    }
    this.#isPolling = false;
  }

  /**
   * @param {string | undefined} language
   * @param {string} method
   * @param {unknown[]} parameters
   * @returns {Promise<any>}
   */
  #send(language, method, parameters) {
    return new Promise((resolve, reject) => {
      const id = ++lastId;
      (worker ??= startWorker()).postMessage({
        id,
        files: this.#files,
        language,
        method,
        parameters,
      });
      waiting.set(id, { resolve, reject });
    }).catch((error) => {
      this.#awaitsBlob ||= ["download", "changed", "bad-blob"].includes(error.code);
      throw error;
    });
  }
}

/** @type {Map<string, WorkerDatabase>} */
const databases = new Map();

/**
 * The database that the page's cards with this address share. It opens at its first call.
 * @param {string | URL} blob
 * @param {(string | URL)[]} [patches]
 */
export function openInWorker(blob, patches = []) {
  const files = [blob, ...patches].map((file) => new URL(file, document.baseURI).href);
  const db = databases.get(files.join(" ")) ?? new WorkerDatabase(files);
  databases.set(files.join(" "), db);
  return db;
}
