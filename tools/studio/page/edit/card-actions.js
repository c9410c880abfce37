// Adding, copying and deleting cards, and giving one a picture.

import { tell } from "../dialog.js";
import { view } from "../view.js";
import { perform, session } from "./session.js";
import { changesOf, revert, savedAt } from "./values.js";

/** @import { Slot } from "./values.js" */

/** The card that was just made. Its name is ready to be typed over, once its form is there. */
export const fresh = { id: 0 };

/** @param {import("./types.js").Change} change */
async function add(change) {
  const id = (await perform(change))?.card;
  if (!id) return;
  fresh.id = id;
  view.set({ card: String(id), mode: null, face: null }, { remember: true });
}

/** @param {number | null} after */
export const newCard = (after) => add({ do: "new", after });

/** @param {number} id */
export const duplicateCard = (id) => add({ do: "duplicate", id });

/** @param {number} id @param {string} name */
export async function deleteCard(id, name) {
  if (!(await perform({ do: "delete", id }))) return;
  changesOf(id).forEach(revert);
  view.set({ card: null }, { remember: true });
  tell(`Deleted “${name}”. Ctrl+Z brings it back.`);
}

/**
 * Copies a picture into the game, in place of the one that a card shows.
 * @param {Slot} slot @param {number} index Which of the card's artworks that is. @param {File} file
 */
export async function setPicture(slot, index, file) {
  const { written } = savedAt(slot);
  const names = [written ?? []].flat();
  // The server puts the file's name in the place of the empty one.
  const to = names.toSpliced(Math.min(index, Math.max(0, names.length - 1)), 1, "");
  if (await perform({ do: "value", ...slot, to, was: written }, file)) {
    tell(`Copied the picture into assets-src/${session.name}/art. Drag it to place it.`);
  }
}
