// What the page is showing. It lives in the URL, so that reload, back and bookmarks work.

/** @typedef {Record<string, string | string[] | null>} Changes */

/** @type {(() => void)[]} */
const listeners = [];
let params = new URLSearchParams(location.search);

const announce = () => listeners.forEach((listener) => listener());

addEventListener("popstate", () => {
  params = new URLSearchParams(location.search);
  announce();
});

export const view = {
  /** @param {string} name */
  get: (name) => params.get(name) ?? "",

  /** @param {string} name */
  all: (name) => params.getAll(name),

  /** The changes that remove the search and every filter. @returns {Changes} */
  cleared() {
    const names = [...params.keys()].filter((name) => name === "q" || name.includes("."));
    return Object.fromEntries(names.map((name) => [name, null]));
  },

  /** `remember` makes a step that the browser's back button undoes. @param {Changes} changes */
  set(changes, { remember = false } = {}) {
    // Another card opens on its front.
    const isOtherCard = "card" in changes && changes.card !== params.get("card");
    for (const [name, values] of Object.entries(
      isOtherCard ? { face: null, ...changes } : changes,
    )) {
      params.delete(name);
      for (const value of [values].flat()) if (value) params.append(name, value);
    }
    announce();
    history[remember ? "pushState" : "replaceState"](null, "", params.size ? `?${params}` : "/");
  },

  /** @param {string} name */
  toggle: (name) => view.set({ [name]: params.has(name) ? null : "1" }),

  /** @param {() => void} listener */
  onChange: (listener) => listeners.push(listener),
};
