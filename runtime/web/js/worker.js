// The worker that holds a page's databases, so that drawing never holds up the page.

import { open } from "./index.js";

/** @import { CardDatabase } from "./index.js" */
/** @import { Call } from "./remote.js" */

/** A phone's browser gives a page far less memory than a desktop game has. */
const CACHE_BYTES = 128 << 20;

/** @type {Map<string, Promise<CardDatabase>>} */
const opened = new Map();
/** @type {Map<string, CardDatabase>} */
const translated = new Map();

/** @param {Call} call */
async function databaseFor({ files, language }) {
  const key = JSON.stringify(files);
  if (!opened.has(key)) {
    const opening = open(files[0], { patches: files.slice(1), cacheBytes: CACHE_BYTES });
    // A failure is not kept, so the next call tries again.
    opening.catch(() => opened.delete(key));
    opened.set(key, opening);
  }
  const db = await /** @type {Promise<CardDatabase>} */ (opened.get(key));
  if (!language) return db;
  if (!translated.has(key + language)) translated.set(key + language, db.inLanguage(language));
  return translated.get(key + language);
}

addEventListener("message", async (/** @type {MessageEvent<Call>} */ { data: call }) => {
  try {
    const db = /** @type {any} */ (await databaseFor(call));
    const value = call.method === "info" ? db.info : await db[call.method](...call.parameters);
    postMessage({ id: call.id, value }, { transfer: value?.data ? [value.data.buffer] : [] });
  } catch (error) {
    const { code = "internal", message } = /** @type {Error & { code?: string }} */ (error);
    postMessage({ id: call.id, error: { code, message } });
  }
});
