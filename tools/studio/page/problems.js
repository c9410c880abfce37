// Errors and warnings: the status in the header, and the sheet over the last good cards.

import { byId, capitalised, count, make, refill, withCode } from "./dom.js";

/** @import { Diagnostic, Game } from "./types.js" */

/** @param {Diagnostic} found */
export function diagnostic({ severity, message, rendered }, { brief = false } = {}) {
  const title = make("p", {}, ...withCode(capitalised(message)));
  const lines = brief ? [] : [make("pre", {}, ...rendered.split("\n").slice(1).map(sourceLine))];
  return make("article", { className: `diagnostic ${severity}` }, title, ...lines);
}

/** Colours one line as a terminal would. @param {string} line */
function sourceLine(line) {
  const [, gutter = "", rest = line] = /^(\s*\d*\s*(?:\||-->|=))(.*)$/.exec(line) ?? [];
  const className = /^\s*\|$/.test(gutter) ? "carets" : "";
  const parts = [make("span", { className: "muted" }, gutter), make("span", { className }, rest)];
  return make("div", { hidden: className === "carets" && !rest.trim() }, ...parts);
}

export class Problems {
  #sheet = byId("problems");
  #status = byId("status");
  #listed = "";
  #hadErrors = false;

  constructor() {
    this.#status.onclick = () => this.#open(Boolean(this.#sheet.hidden));
    byId("hide-problems").onclick = () => {
      this.#open(false);
      this.#status.focus();
    };
  }

  /** @param {Game | undefined} game @param {boolean} connected */
  show(game, connected) {
    const { errors = 0, warnings = 0, diagnostics = [] } = game ?? {};
    const counts = [errors && count(errors, "error"), warnings && count(warnings, "warning")];
    const summary = counts.filter(Boolean);
    const level = errors ? "error" : warnings ? "warning" : "live";
    this.#status.dataset.level = connected ? level : "offline";
    this.#status.textContent = connected ? summary[0] || "Live" : "Reconnecting";

    const listed = JSON.stringify([game?.name, summary, diagnostics]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    this.#sheet.dataset.level = level;
    byId("problems-title").textContent = summary.join(", ") || "No errors or warnings";
    byId("problems-note").textContent = errors && game?.built ? "Showing the last good cards" : "";
    const unlisted = errors + warnings - diagnostics.length;
    const more = make("p", { className: "muted more", hidden: !unlisted }, `and ${unlisted} more`);
    refill(byId("problems-list"), [...diagnostics.map((found) => diagnostic(found)), more]);
    // Errors open the sheet and mending them shuts it. Warnings wait to be asked for.
    if (errors || this.#hadErrors || !warnings) this.#open(errors > 0);
    this.#hadErrors = errors > 0;
  }

  /** @param {boolean} open */
  #open(open) {
    this.#sheet.hidden = !open;
    this.#status.ariaExpanded = String(open);
  }
}
