// Editing the card that is open: its values in the Card mode, and its layout in the Layout mode.

import * as api from "../api.js";
import { tell } from "../dialog.js";
import { byId, count } from "../dom.js";
import { onFileDrop, showProblems } from "../widgets.js";
import { LayoutEditor } from "../layout/editor.js";
import { chosen } from "../look.js";
import { view } from "../view.js";
import { newCard } from "./card-actions.js";
import { showCrop } from "./crop.js";
import { CardForm } from "./form.js";
import { pending } from "./pending.js";
import { Previewer } from "./preview.js";
import { onRefresh, refresh, session } from "./session.js";
import { Spots } from "./spots.js";
import { drawableChangesOf, follow, isTyping, noteProblems, refused } from "./values.js";

/** @import { Stage } from "../stage.js" */
/** @import { Card } from "../types.js" */
/** @import { Outline } from "./types.js" */

const MODES = ["card", "layout", "try"];

/** Modifications are only tried, and so is everything in a studio that cannot write. */
export function currentMode() {
  if (!session.canWrite) return "try";
  return (
    MODES.find((mode) => mode === view.get("mode")) ?? (view.all("set").length ? "try" : "card")
  );
}

export class Workbench {
  #form = new CardForm();
  #spots = new Spots();
  #layout = new LayoutEditor();
  /** @type {Card | null} */
  #card = null;
  /** @type {Outline | null} */
  #outline = null;
  /** The side of the card that the outline is of. */
  #outlined = "";
  #outlineRequest = new api.Latest(api.outline, (answer) => {
    this.#outline = answer instanceof api.Refusal ? null : answer;
    byId("layout-note").textContent = this.#outline
      ? ""
      : "Mend the errors in this card or in the layout, and it can be edited here.";
    refresh();
  });
  /** The rebuild that was on show when a change was last unsaved, or 0. Until the next, the card's own picture is behind. */
  #behind = 0;
  #previewer = new Previewer(({ preview, problems }, { changes, cards }) => {
    // A save can find more than a preview does, and what it found stays until more is typed.
    const isRefused = refused().some(({ change }) => change.id === cards[0]) && !isTyping(cards[0]);
    const hasError = problems.some(({ isError }) => isError);
    if (changes.some((change) => change.do === "value") && (hasError || !isRefused))
      noteProblems(cards[0], problems);
    if (changes.some((change) => change.do !== "value") && !pending.isRefused()) {
      pending.problems = problems.filter(({ isError }) => isError);
      refresh();
    }
    return preview ? this.stage.showPreview(preview) : undefined;
  });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    for (const mode of MODES) byId(`mode-${mode}`).onclick = () => view.set({ mode });
    byId("add-card").onclick = () => newCard(null);
    byId("discard").onclick = () => pending.clear();
    byId("retry").onclick = () => pending.commit();
    onFileDrop(byId("viewer"), (file, event) => this.#take(file, event));
    addEventListener("paste", (event) => {
      const file = event.clipboardData?.files[0];
      // A word processor puts a picture of the text beside the text that it copies.
      if (
        !file ||
        !this.#card ||
        (event.clipboardData?.getData("text") && document.activeElement?.matches("input, textarea"))
      )
        return;
      event.preventDefault();
      this.#take(file);
    });
    onRefresh(() => this.#fill());
  }

  /** @param {Card | null} card */
  show(card) {
    if (card?.id !== this.#card?.id) this.#behind = 0;
    this.#card = card;
    this.#fill();
  }

  /** @param {File} file @param {MouseEvent} [pointer] */
  #take(file, pointer) {
    if (currentMode() === "layout") return void this.#layout.add("picture", file);
    if (currentMode() === "card" && this.#spots.drop(file, pointer)) return;
    tell(
      currentMode() === "card"
        ? "This game has no field of the type `art`"
        : "Pictures are added in Card and in Layout",
      { failed: true },
    );
  }

  #fill() {
    const mode = currentMode();
    const card = mode === "try" ? null : this.#card;
    byId("viewer").dataset.mode = mode;
    byId("modes").hidden = byId("add-card").hidden = !session.canWrite;
    for (const name of MODES) byId(`mode-${name}`).ariaPressed = String(name === mode);
    this.#showUnsaved();

    const look = card && {
      id: card.id,
      side: card.side,
      back: card.back,
      art: card.art,
      style: chosen(session.game?.built).style,
    };
    const outlined = JSON.stringify([session.name, look]);
    // In the Layout mode the last outline stays until the next comes, so that the tree does not blink.
    if (outlined !== this.#outlined && mode !== "layout") this.#outline = null;
    this.#outlined = outlined;
    if (!look) this.#outlineRequest.cancel();
    else if (session.isReady) this.#outlineRequest.ask({ ...session.params, ...look });

    if (card) follow([card.id]);
    if (card && mode === "card") this.#form.show(card);
    this.#spots.show(mode === "card" ? card : null, this.#outline);
    showCrop(this.#spots.croppable);
    this.#layout.show(mode === "layout" ? card : null, this.#outline);
    showProblems(
      byId("pending-problems"),
      pending.changes().length ? pending.problems : [],
      card?.id,
    );
    byId("pending-actions").hidden = !pending.isRefused();
    this.#preview(card);
  }

  /** @param {Card | null} card */
  #preview(card) {
    const changes = card ? [...drawableChangesOf(card.id), ...pending.drawable()] : [];
    const rebuilt = session.game?.rebuilt ?? 0;
    if (changes.length) this.#behind = rebuilt;
    const isWanted = card && this.#behind === rebuilt;
    this.#previewer.want(isWanted ? { changes, cards: [card.id] } : null);
    if (!isWanted) this.stage.endPreview(card ? rebuilt : 0);
  }

  /** Values that could not be saved are never out of mind, whichever card is open. */
  #showUnsaved() {
    const [button, all] = [byId("unsaved"), refused()];
    button.hidden = !all.length;
    button.textContent = `${count(all.length, "value")} not saved`;
    button.onclick = () =>
      view.set({
        card: String(all[0].change.id),
        mode: null,
        set: null,
        lang: all[0].lang || view.get("lang"),
      });
  }
}
