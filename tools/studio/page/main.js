// Brings the page into line with the server's state and the URL, whenever either changes.

import { Builder } from "./builder.js";
import { byId, refill } from "./dom.js";
import { showSession } from "./edit/session.js";
import "./keys.js";
import { showLanguages, translated } from "./language.js";
import { Library } from "./library.js";
import { followServer } from "./live.js";
import { Problems } from "./problems.js";
import { showStart } from "./start.js";
import "./theme.js";
import { view } from "./view.js";
import { Viewer } from "./viewer.js";

/** @import { Game, State } from "./types.js" */

/** @type {State} */
let state = { revision: 0, folder: "", isReadOnly: true, unbuilt: [], offers: [], games: [] };
let connected = false;

const switcher = byId("game", HTMLSelectElement);
const problems = new Problems();
const viewer = new Viewer((id) => library.gallery.focus(id));
const library = new Library(() => viewer.showPosition(library.entries));
const builder = new Builder(library);

/** A game that the URL names is waited for while it is built. @returns {Game | undefined} */
function currentGame() {
  const named = state.games.find(({ name }) => name === view.get("game"));
  return named ?? (state.unbuilt.includes(view.get("game")) ? undefined : state.games[0]);
}

function show() {
  const game = translated(currentGame());
  // With its game in the URL, the page stays there when a game is added whose name sorts first.
  if (game && !view.get("game")) return view.set({ game: game.name });
  const isReady = connected && Boolean(game) && !state.unbuilt.includes(game?.name ?? "");
  showStart(state);
  document.body.classList.toggle("follows-sheet", Boolean(state.followsSheet));
  showSession(game, { folder: state.folder, canWrite: !state.isReadOnly, isReady });
  document.title = game ? `${game.title} · Cardpress Studio` : "Cardpress Studio";
  showGames(game);
  showLanguages(game);
  byId("follow").ariaPressed = String(Boolean(view.get("follow")));
  problems.show(game, game ? isReady : connected);
  // While `watch` starts again, the page stays as it is.
  if (game && !isReady) return;
  library.show(game);
  builder.show(game);
  viewer.show(game);
  viewer.showPosition(library.entries);
}

/** A game that is not on screen has only this to tell of its errors. @param {Game} [current] */
function showGames(current) {
  const options = state.games.map(
    (game) =>
      new Option(
        game.title + (game.errors && game.name !== current?.name ? " (errors)" : ""),
        game.name,
      ),
  );
  refill(switcher, options);
  switcher.hidden = !current;
  switcher.value = current?.name ?? "";
}

/** The changes that show a game. Another game has other fields. @param {string} game */
function turnTo(game) {
  if (game === currentGame()?.name) return { game };
  const look = { style: null, finish: null, face: null, set: null };
  return { ...view.cleared(), ...look, sort: null, reverse: null, card: null, game };
}

/** Opens the card last edited, if that was after a revision. @param {number} seen */
function followEdit(seen) {
  const edits = state.games.flatMap(({ name, edit }) => (edit ? [{ name, ...edit }] : []));
  const last = edits.sort((a, b) => a.revision - b.revision).at(-1);
  if (last && last.revision > seen) view.set({ ...turnTo(last.name), card: String(last.id) });
}

switcher.onchange = () => view.set(turnTo(switcher.value), { remember: true });
byId("follow").onclick = () => {
  view.toggle("follow");
  if (view.get("follow")) followEdit(0);
};
view.onChange(show);

followServer((next) => {
  const seen = state.revision;
  connected = next !== null;
  if (next) {
    const awaited = state.games.filter(({ name }) => next.unbuilt.includes(name));
    state = {
      ...next,
      games: [...next.games, ...awaited].sort((a, b) => (a.name < b.name ? -1 : 1)),
    };
  }
  if (seen && view.get("follow")) followEdit(seen);
  show();
});
