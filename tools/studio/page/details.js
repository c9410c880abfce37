// The top of the panel beside a card: its name, its place, its diagnostics and its artworks.

import { chooseArt, pictureUrl } from "./api.js";
import { make, withCode } from "./dom.js";
import { chosen } from "./look.js";
import { diagnostic } from "./problems.js";

/** @import { Built, Card } from "./types.js" */

/** Matches the width of an .artwork picture. */
const THUMBNAIL_WIDTH = 84;
const COPIED_MS = 1200;

/** @param {string} game @param {Built} built @param {Card} card */
export function details(game, built, card) {
  return [
    make("h1", { dir: "auto" }, card.name),
    ...(card.place ? [place(card.place)] : []),
    ...card.diagnostics.map((found) => diagnostic(found, { brief: true })),
    ...(card.artworks.length > 1 ? [artworks(game, built, card)] : []),
  ];
}

/** @param {string} text */
function place(text) {
  const button = make("button", { id: "place", title: "Copy the file and line" }, text);
  button.onclick = async () => {
    await navigator.clipboard.writeText(text);
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), COPIED_MS);
  };
  return button;
}

/** @param {string} game @param {Built} built @param {Card} card */
function artworks(game, built, card) {
  const failure = make("p", { className: "failure", role: "alert" });
  const width = Math.min(Math.round(THUMBNAIL_WIDTH * devicePixelRatio), built.maxWidth);
  const look = { lang: built.lang, style: chosen(built).style };
  const buttons = card.artworks.map((file, art) => {
    const picture = make("img", { src: pictureUrl(game, { ...card, art }, width, look), alt: "" });
    picture.style.aspectRatio = card.size.join("/");
    const properties = { id: `art-${art}`, className: "artwork", title: file };
    const button = make("button", properties, picture, make("span", {}, file));
    button.ariaPressed = String(art === card.art);
    button.onclick = () =>
      chooseArt(game, card.id, art).catch((error) =>
        failure.replaceChildren("Not saved. ", ...withCode(error.message)),
      );
    return button;
  });
  const row = make("div", { className: "artworks" }, ...buttons);
  return make("section", {}, make("h2", {}, "Artwork"), row, failure);
}
