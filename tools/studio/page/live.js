// Following the server's state, through restarts.

import * as api from "./api.js";

const RETRY_MS = 500;

/** @returns {Promise<unknown>} */
const nextVisibility = () =>
  new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));

/**
 * Calls `listener` with each new state, and with `null` while the server is away.
 * @param {(state: import("./types.js").State | null) => void} listener
 */
export async function followServer(listener) {
  let controller = new AbortController();
  // A browser has six connections to a host for all its tabs, so a hidden tab holds none.
  document.addEventListener("visibilitychange", () => controller.abort());
  for (let revision = 0; ;) {
    while (document.hidden && revision) await nextVisibility();
    controller = new AbortController();
    const state = await api.state(revision, controller.signal).catch(() => null);
    if (controller.signal.aborted) continue;
    if (state?.revision !== revision) listener(state);
    revision = state?.revision ?? 0;
    if (!state) await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}
