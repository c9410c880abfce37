// The deck builder: the panel beside the gallery, and what its controls do.

import * as api from "./api.js";
import { offer, showList } from "./decklist.js";
import { ask } from "./dialog.js";
import { byId, capitalised, make, refill, withCode } from "./dom.js";
import { Draft } from "./draft.js";
import { session } from "./edit/session.js";
import { showHand } from "./hand.js";
import { chosen } from "./look.js";
import { view } from "./view.js";

/** @import { Library } from "./library.js" */
/** @import { Game } from "./types.js" */

/** @type {Record<string, string>} */
const EXPORTS = {
  "pdf-a4": "PDF, A4",
  "pdf-letter": "PDF, Letter",
  print: "Print shop",
  tts: "Tabletop Simulator",
  cockatrice: "Cockatrice",
  cdb: "EDOPro",
};
/** Long enough for the browser to have taken a download. */
const DOWNLOAD_MS = 60_000;

/** @param {string} text */
function say(text, { failed = false, taken = false } = {}) {
  byId("deck-note").replaceChildren(...withCode(text));
  byId("deck-note").className = failed ? "failed" : "muted";
  byId("deck-save-copy").hidden = !taken;
}

/** @param {unknown} error */
function complain(error) {
  const isRefusal = error instanceof api.Refusal;
  if (!isRefusal) return say("The studio did not answer. Try again.", { failed: true });
  const text = [error.message, capitalised(error.hint ?? "")].join("\n").trim();
  say(text, { failed: true, taken: error.details.taken });
}

export class Builder {
  /** @type {Map<string, Draft>} */
  #drafts = new Map();
  /** @type {Game | undefined} */
  #game;
  #checked = "";
  #queue = Promise.resolve();
  #name = byId("deck-name", HTMLInputElement);
  #box = byId("deck-text", HTMLTextAreaElement);
  /** The export that is being drawn. */
  #busy = "";
  /** The rebuild at which an export failed, while the panel says so. */
  #failedAt = 0;

  /** @param {Library} library */
  constructor(library) {
    this.gallery = library.gallery;
    const file = byId("deck-file", HTMLSelectElement);
    const format = byId("deck-format", HTMLSelectElement);
    byId("show-deck").onclick = () => view.toggle("deck");
    file.onchange = () => {
      const name = file.value;
      this.#run(async (draft) => {
        const answers = { save: "Save it", discard: "Discard the changes", cancel: "Cancel" };
        const answer = draft.changed ? await ask("This deck is not saved", [], answers) : "discard";
        if (answer === "save") await this.#saveAsking(draft);
        if (answer === "discard" || !draft.changed) await draft.open(name);
      });
    };
    format.onchange = () => this.#edit({ do: "format", to: format.value });
    this.#name.onchange = () => this.#edit({ do: "name", to: this.#name.value });
    byId("deck-undo").onclick = () => this.#run((draft) => draft.undo());
    byId("deck-redo").onclick = () => this.#run((draft) => draft.redo());
    byId("deck-save").onclick = () => this.#run((draft) => this.#saveAsking(draft));
    byId("deck-save-copy").onclick = () =>
      this.#run(async (draft) => `Saved ${await draft.save({ copy: true })}`);
    byId("deck-add-all").onclick = () =>
      this.#run((draft) => draft.edit({ do: "add-all" }, library.search));
    byId("deck-paste").onclick = () => this.#edit({ do: "paste", text: this.#box.value });
    byId("deck-copy").onclick = () => this.#run((draft) => this.#copy(draft));
  }

  /** @param {Game | undefined} game */
  show(game) {
    this.#game = view.get("deck") && game?.built ? game : undefined;
    byId("show-deck").ariaPressed = String(Boolean(view.get("deck")));
    byId("deck").hidden = !this.#game;
    const key = this.#game ? JSON.stringify([game?.name, game?.revision, game?.built?.lang]) : "";
    if (key === this.#checked) return;
    this.#checked = key;
    // A failure that was the game's may be mended by this rebuild.
    if (this.#failedAt && this.#failedAt !== game?.rebuilt) {
      this.#failedAt = 0;
      say("");
    }
    if (this.#game) this.#run((draft) => draft.refresh(), { quiet: true });
    else this.gallery.pickWith(null);
  }

  /**
   * Runs a task once those before it are done, and says what it returns.
   * @param {(draft: Draft) => Promise<string | void>} task
   */
  #run(task, { quiet = false } = {}) {
    if (!this.#game) return;
    const { name, built } = this.#game;
    const draft = this.#drafts.get(name) ?? new Draft(name, session.folder);
    this.#drafts.set(name, draft);
    draft.lang = built?.lang ?? "";
    this.#queue = this.#queue
      .then(() => task(draft))
      .then((note) => (quiet && !note ? undefined : say(note ?? "")), complain)
      .then(() => this.#fill(draft));
  }

  /** @param {object} edit */
  #edit(edit) {
    this.#run((draft) => draft.edit(edit));
  }

  /** A deck that has a new name may be meant as a new deck. @param {Draft} draft */
  async #saveAsking(draft) {
    const body = [`It was opened from \`${draft.origin.file}.deck\`, and has another name now.`];
    const answers = {
      copy: "Save as a new deck",
      replace: "Replace the old one",
      cancel: "Cancel",
    };
    const answer = draft.isRenamed ? await ask("Keep the old deck?", body, answers) : "replace";
    if (!["copy", "replace"].includes(answer)) return "";
    return `Saved ${await draft.save({ copy: answer === "copy" })}`;
  }

  /** @param {Draft} draft */
  async #copy({ game, text: deck }) {
    const as = byId("deck-list", HTMLSelectElement).value;
    const { text, warnings } = await api.listDeck({ game, as }, deck);
    this.#box.value = text;
    const note = await navigator.clipboard.writeText(text).then(
      () => "Copied.",
      () => "The list is in the box below, to copy from there.",
    );
    return [note, ...warnings].join("\n");
  }

  /** The deck can be edited while it is drawn. @param {Draft} draft @param {string} as */
  async #export(draft, as) {
    const { game, lang, text, deck } = draft;
    this.#busy = as;
    try {
      const home = byId("deck-home", HTMLInputElement).value;
      const { style } = chosen(this.#game?.built);
      const { blob, warnings } = await api.exportDeck({ game, lang, as, home, style }, text);
      const ending = blob.type === "application/pdf" ? ".pdf" : `-${as}.zip`;
      const [href, download] = [URL.createObjectURL(blob), deck?.stem + ending];
      make("a", { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
      say([`Exported ${download}`, ...warnings].join("\n"));
    } catch (error) {
      this.#failedAt = this.#game?.rebuilt ?? 0;
      complain(error);
    }
    this.#busy = "";
    this.#fill(draft);
  }

  /** @param {Draft} draft */
  #fill(draft) {
    const { deck, files, origin } = draft;
    if (!deck || this.#game?.name !== draft.game) return;
    const names = [...new Set([...files, origin.file])].filter(Boolean);
    offer("deck-file", [["", "New deck"], ...names.map((name) => [name, `${name}.deck`])]).value =
      origin.file;
    offer(
      "deck-format",
      deck.formats.map(({ name, label }) => [name, capitalised(label)]),
    ).value = deck.format ?? "";
    offer(
      "deck-list",
      deck.lists.map((name) => [name, name]),
    );
    if (document.activeElement !== this.#name) this.#name.value = deck.name;
    byId("deck-undo").ariaDisabled = String(!draft.past.length);
    byId("deck-redo").ariaDisabled = String(!draft.future.length);
    byId("deck-save").hidden = !session.canWrite;
    byId("deck-save").classList.toggle("due", draft.changed);
    showList(deck, (edit) => this.#edit(edit));
    showHand(this.#game, deck.zones[deck.pile]?.lines ?? []);

    /** @param {string} as */
    const button = (as) => {
      const onclick = () => this.#run(async () => void (this.#busy || this.#export(draft, as)));
      const properties = { id: `export-${as}`, ariaDisabled: String(Boolean(this.#busy)), onclick };
      return make("button", properties, as === this.#busy ? "Drawing…" : EXPORTS[as]);
    };
    refill(byId("deck-exports"), deck.exports.map(button));

    /** @type {Map<number | null, number>} */
    const copies = new Map();
    for (const { id, count } of deck.zones.flatMap(({ lines }) => lines)) {
      copies.set(id, count + (copies.get(id) ?? 0));
    }
    this.gallery.pickWith({
      copies,
      add: (id) => this.#edit({ do: "add", id }),
      remove: (id) => this.#edit({ do: "remove", id }),
    });
  }
}
