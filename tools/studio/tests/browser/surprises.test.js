// The library and the deck builder do what a designer expects, and lose nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CARDS, CARD_FILE, pond } from "./pond.js";
import { designer, openPage } from "./support.js";

const { sees, gone, seesColor, typeOver, chord } = designer(() => pond.page);
const DECK_FILE = "cards-src/pond/decks/reeds.deck";
const DECK = "name: Reeds\n\n[main]\n1 1 Heron\n2 2 Toad\n1 3 Newt\n";

async function openDeck() {
  pond.project.write(DECK_FILE, DECK);
  await pond.open("?game=pond&deck=1", "#card-1 img");
  await sees("#deck-file", "reeds.deck");
  await pond.page.select("#deck-file", "reeds");
  await sees("#deck-verdict", "Legal");
}

test("rows never move under the pointer", async () => {
  const { page, project } = pond;
  await openDeck();
  await page.hover("#line-main-2-0-fewer");
  for (const left of ["1", "0", "0"]) {
    await page.mouse.down();
    await page.mouse.up();
    await sees("#line-main-2-0:hover b", left);
  }
  await chord("Control", "s");
  await project.holds(DECK_FILE, DECK.replace("2 2 Toad\n", ""));
  await page.hover("#query");
  await gone("#line-main-2-0");
});

test("a renamed deck asks before it replaces the old one, and so does leaving one unsaved", async () => {
  const { page, project } = pond;
  await openDeck();
  await typeOver("#deck-name", "Rushes");
  await chord("Control", "s");
  await page.locator("#answer-copy").click();
  await project.holds("cards-src/pond/decks/rushes.deck", DECK.replace("Reeds", "Rushes"));
  assert.equal(project.read(DECK_FILE), DECK);

  await page.click("#card-1");
  await sees("#line-main-1-0 b", "2");
  await page.select("#deck-file", "reeds");
  await page.locator("#answer-cancel").click();
  await page.close();
  pond.page = await openPage(pond.browser, pond.complaints);
  await pond.open("?game=pond&deck=1", "#line-main-1-0");
  await sees("#line-main-1-0 b", "2");
});

test("the deck gets the gallery's artwork and style, and Add all uses the quantities", async () => {
  const { page, project } = pond;
  project.write("cards-src/pond/art-choices.txt", "2 1\n");
  await pond.open("?game=pond&deck=1&style=night", '#card-2 img[src*="art=1"]');
  await page.click("#deck-add-all");
  await sees("#line-main-2-1 b", "3");
  await sees("#line-main-1-0 b", "1");
  assert.equal(await page.$("#line-main-3-0"), null);
  await chord("Control", "z");
  await gone("#line-main-2-1");
  await page.click("#card-2");
  await sees("#line-main-2-1 b", "1");
  const request = page.waitForRequest((one) => one.url().includes("deck/export"));
  await page.click("#export-pdf-a4");
  assert.match((await request).url(), /style=night/);
  await sees("#deck-note", "Exported");
});

test("decks and ban lists are followed as an editor changes them", async () => {
  const { project } = pond;
  await openDeck();
  project.write("cards-src/pond/decks/lflist.conf", "!Spring\n2 0\n");
  await sees("#deck-rules", "Toad");
  project.replace(DECK_FILE, "1 3 Newt", "4 3 Newt");
  await sees("#line-main-3-0 b", "4");
  project.write("cards-src/pond/decks/other.deck", "1 1\n");
  await sees("#deck-file", "other.deck");
  project.delete(DECK_FILE);
  await sees("#deck-note", "has been deleted");
});

test("an export that an error stops names its place, until that is mended", async () => {
  const { page, project } = pond;
  await openDeck();
  project.write("cards-src/pond/more.yaml", "- { id: 9, name: Dodo, kind: fish }\n");
  await page.locator("#hide-problems").click();
  await page.click("#export-pdf-a4");
  await sees("#deck-note", "cards-src/pond/more.yaml:1");
  project.replace("cards-src/pond/more.yaml", "fish", "bird");
  await gone("#deck-note");
});

test("Enter waits for a slow search", async () => {
  const { page } = pond;
  await pond.open("?game=pond&deck=1", "#card-1 img");
  await sees("#deck-rules", "at least 4");
  const held = [];
  await page.setRequestInterception(true);
  page.on("request", (request) =>
    request.url().includes("q=") && request.url().includes("/search")
      ? held.push(request)
      : request.continue(),
  );
  const asked = page.waitForRequest((request) => request.url().includes("q=newt"));
  await page.type("#query", "newt\n\n");
  await asked;
  await held.at(-1).continue();
  await sees("#deck-zones", "Newt");
  assert.equal(await page.$("#line-main-1-0"), null);
});

test("the URL holds the game, so another that sorts first does not take its place", async () => {
  const { page, project } = pond;
  await pond.open("", "#card-1 img");
  project.write("assets-src/ants/layout.yaml", "size: [10, 10]\nelements: [fill: red]\n");
  project.write("cards-src/ants/game.yaml", "title: Ants\n");
  await sees("#game", "Ants");
  assert.equal(new URL(page.url()).searchParams.get("game"), "pond");
  await sees("#card-1", "Heron");
});

test("a chip finds what its bar counts, a range takes 2.5, and a bad search is marked", async () => {
  const { page, project } = pond;
  project.replace(CARD_FILE, "copies: 3,", "copies: 3, colors: [blue, red],");
  await pond.open("?game=pond&charts=1", "#bar-colors-blue");
  await sees("#bar-colors-blue .figure", "2");
  await page.click('[id="is.colors.blue"]');
  await sees("#count", "2 of 3");
  await page.type('[id="min.cost"]', "2.5");
  await sees("#count", "1 of 3");
  await page.type("#query", "kind:fish");
  await page.click('[id="is.colors.red"]');
  await sees("#search-note", "Mend the search");
});

test("at 700 pixels the menus can be read, and the keyboard does all", async () => {
  const { page } = pond;
  await page.setViewport({ width: 700, height: 800 });
  await openDeck();
  const isCut = (menu) => {
    const context = document.createElement("canvas").getContext("2d");
    context.font = getComputedStyle(menu).font;
    return context.measureText(menu.selectedOptions[0].text).width + 30 > menu.offsetWidth;
  };
  for (const menu of ["#game", "#sort", "#gallery-style", "#deck-format"])
    assert.ok(!(await page.$eval(menu, isCut)), menu);
  await page.focus("#gallery");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.waitForSelector("#deck-save:focus");
  await page.focus("#line-main-3-0-fewer");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#deck-zones:focus");
  await page.focus("#sort");
  await page.keyboard.press("/");
  await page.waitForSelector("#query:focus");
  await pond.open("?game=pond&card=1", "#style");
  await page.focus("#style");
  await page.keyboard.press("Escape");
  await page.waitForSelector("#gallery:focus");
});

test("another card opens face up, and a restart leaves the gallery where it is", async () => {
  const { page, project } = pond;
  await pond.open("?game=pond&card=1", "#face-back");
  await page.click("#face-back");
  await seesColor([0.5, 0.1], "navy");
  await page.click("#next");
  await sees("#summary h1", "Toad");
  await page.waitForSelector('#face-0[aria-pressed="true"]');

  const many = Array.from(
    { length: 200 },
    (_, index) => `- { id: ${index + 10}, name: Gnat, kind: beast }\n`,
  );
  project.write(CARD_FILE, CARDS + many.join(""));
  await page.click("#back");
  await sees("#count", "203 cards");
  await page.keyboard.press("End");
  await page.waitForSelector("#card-209 img");
  await project.stop();
  await sees("#status", "Reconnecting");
  project.replace(CARD_FILE, "id: 209, name: Gnat", "id: 209, name: Midge");
  await project.watch();
  await sees("#card-209", "Midge");
});
