// Editing cards in Chromium. Each test looks at the file and at the picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CARDS, CARD_FILE, halves, pond } from "./pond.js";
import { Project, designer } from "./support.js";

const { sees, gone, pixels, samePixels, seesColor, holds, typeOver, chord, give } = designer(
  () => pond.page,
);
const SEAL = [0.2, 0.68];
const CROPS = "assets-src/pond/crops.yaml";

async function openHeron(more = "") {
  await pond.open(`?game=pond&card=1${more}`, '.spot[data-fields="name"]');
  await pond.page.waitForSelector("#field-name");
  return pixels("#face");
}

/** Waits until the card's picture is that of the build, and no longer a preview. */
const rebuilt = () => pond.page.waitForSelector('#face img:not([src*="preview"])');

test("a text on the card is typed in, redrawn before it is saved, undone and redone", async () => {
  const { page, project } = pond;
  const before = await openHeron();
  await page.click('.spot[data-fields="name"]');
  await page.keyboard.type("!");
  const typed = await pixels("#face", before);
  assert.equal(project.read(CARD_FILE), CARDS);
  await page.keyboard.press("Enter");
  await project.holds(CARD_FILE, CARDS.replace("Heron", "Heron!"));
  await gone("#on-card");
  await rebuilt();
  await samePixels("#face", typed);

  await chord("Control", "z");
  await project.holds(CARD_FILE, CARDS);
  await samePixels("#face", before);
  await holds("#field-name", "Heron");
  await page.locator('#redo[aria-disabled="false"]').click();
  await project.holds(CARD_FILE, CARDS.replace("Heron", "Heron!"));
  await samePixels("#face", typed);
});

test("each control fits its field, and rich text has buttons and completion", async () => {
  const { page, project } = pond;
  await openHeron();
  await sees('label[for="field-cost"]', "Price");
  await page.select("#field-kind", "beast");
  await seesColor(SEAL, "green");
  await page.click("#field-rare");
  await page.click('#field-colors [value="red"]');
  const before = await pixels("#face");

  await typeOver("#field-text", "{dr");
  await sees("#completions", "drop");
  await page.keyboard.type("\n [[so");
  await sees("#completions", "Soar");
  await page.keyboard.type("\n [[oa");
  await sees("#completions", "Toad");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Tab");
  await page.click('.is-rich [title^="Bold"]');
  await page.keyboard.type("x");
  await page.click("#summary h1");
  const text = "{drop} [[Soar]] [[Toad]]<b>x</b>";
  const values = "  colors: [red]\n  rare: true\n  text:";
  await project.holds(
    CARD_FILE,
    CARDS.replace("bird", "beast").replace("  text:", values).replace("Wades.", text),
  );
  await pixels("#face", before);
});

test("a bad value shows the compiler's message, is not written, and outlasts a reload", async () => {
  const { page, project } = pond;
  await pond.open("?game=pond&card=3", "#field-cost");
  const before = await pixels("#face");
  await typeOver("#field-cost", "12\n");
  await sees("#field-cost-problems", "12");
  await sees("#unsaved", "1 value not saved");
  await typeOver("#field-name", "Eft\n");
  await project.holds(CARD_FILE, CARDS.replace("Newt", "Eft"));
  await pixels("#face", before);

  await page.reload();
  await holds("#field-cost", "12");
  await page.focus("#field-cost");
  await page.keyboard.press("Escape");
  await holds("#field-cost", "3");
  await gone("#unsaved");
});

test("cards are added, duplicated and deleted", async () => {
  const { page, project } = pond;
  await openHeron();
  await page.click("#card-new");
  await page.waitForFunction(() => document.activeElement.value === "New card");
  const blank = await pixels("#face");
  await page.keyboard.type("Coot\n");
  const id = new URL(page.url()).searchParams.get("card");
  const withCoot = CARDS.replace(
    "- { id: 2",
    `- id: ${id}\n  name: Coot\n  kind: bird\n\n- { id: 2`,
  );
  await project.holds(CARD_FILE, withCoot);
  const coot = await pixels("#face", blank);

  await page.click("#card-duplicate");
  await sees("#summary h1", "Coot copy");
  await pixels("#face", coot);
  assert.match(project.read(CARD_FILE), /name: Coot copy\n {2}kind: bird\n/);
  await page.locator("#card-delete").click();
  await project.holds(CARD_FILE, withCoot);
  await sees("#count", "4 cards");
});

test("the table sets a value on many cards at once, as one step", async () => {
  const { page, project } = pond;
  await pond.open("?game=pond", "#card-3 img");
  const before = await pixels("#card-3");
  await page.click("#show-table");
  await page.locator("#tick-2").click();
  await page.click("#tick-3");
  await typeOver("#cell-2-card-cost", "7\n");
  await project.holds(CARD_FILE, CARDS.replace("*two", "7").replace("cost: 3", "cost: 7"));
  await page.waitForSelector("#cell-3-card-cost:focus");
  await pixels("#card-3", before);
  await page.locator('#undo[aria-disabled="false"]').click();
  await project.holds(CARD_FILE, CARDS);
  await holds("#cell-3-card-cost", "3");
});

test("ticked rows share only a change, and each shows its own error", async () => {
  const { page, project } = pond;
  await pond.open("?game=pond&table=1", "#tick-2");
  await page.click("#tick-2");
  await page.click("#tick-3");
  await typeOver("#cell-2-card-copies", "3\n");
  await typeOver("#cell-2-card-name", "Frog\n");
  await project.holds(CARD_FILE, CARDS.replace("Toad", "Frog"));

  await typeOver("#cell-2-card-copies", "x\n");
  await sees("#unsaved", "2 values");
  assert.equal((await page.$$("#cells .problems p")).length, 2);
  await page.keyboard.press("Escape");
  await gone("#unsaved");
  await holds("#cell-2-card-copies", "3");
});

test("a refused value does not stop the card from following the others", async () => {
  const before = await openHeron();
  await typeOver("#field-copies", "abc\n");
  await sees("#unsaved", "1 value");
  await typeOver("#field-name", "Egret");
  await pixels("#face", before);
  await sees("#field-copies-problems", "abc");
});

test("with a language chosen, a text goes to its translation", async () => {
  const { page, project } = pond;
  const before = await openHeron("&lang=fr");
  assert.equal(await page.$eval("#field-name", (box) => box.placeholder), "Heron");
  await typeOver("#field-name", "Héron\n");
  await sees("#summary h1", "Héron");
  assert.match(
    project.read("cards-src/pond/lang/fr/cards.yaml"),
    /^- id: 1\n {2}name: Héron\n {2}translated_from: \S+\n$/,
  );
  assert.equal(project.read(CARD_FILE), CARDS);
  await pixels("#face", before);
});

test("a picture is dropped or pasted, and then dragged and zoomed", async () => {
  const { page, project } = pond;
  await openHeron();
  await give("drop", "#face", "My Dawn.svg", halves("red", "lime"));
  await project.holds(CARD_FILE, CARDS.replace("Wades.\n", "Wades.\n  art: my-dawn.svg\n"));
  await seesColor([0.7, 0.35], "lime");

  const { x, y, width } = await (await page.waitForSelector(".croppable")).boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width, y + 10, { steps: 4 });
  await seesColor([0.7, 0.35], "red");
  assert.ok(!project.has(CROPS));
  await page.mouse.up();
  await project.holds(CROPS, "my-dawn.svg: { focus: [0.25, 0.5] }\n");
  await page.keyboard.press("+");
  await project.holds(CROPS, "my-dawn.svg: { focus: [0.25, 0.5], zoom: 1.1 }\n");

  await give("paste", "#stage", "image.svg", halves("aqua", "aqua"));
  await project.holds(CARD_FILE, CARDS.replace("Wades.\n", "Wades.\n  art: image.svg\n"));
  await seesColor([0.7, 0.35], "aqua");
  await give("drop", "#face", "notes.txt", "Not a picture.");
  await sees("#notice", "not a picture");
});

test("an editor's change to another value is kept, and one to the same value asks", async () => {
  const { page, project } = pond;
  await openHeron();
  await typeOver("#field-name", "Egret");
  project.replace(CARD_FILE, "kind: bird", "kind: beast");
  await seesColor(SEAL, "green");
  await page.keyboard.press("Enter");
  const both = CARDS.replace("bird", "beast").replace("Heron", "Egret");
  await project.holds(CARD_FILE, both);

  for (const [answer, kept] of [
    ["theirs", "Stork"],
    ["mine", "Ibis"],
  ]) {
    await typeOver("#field-name", "Ibis");
    project.write(CARD_FILE, both.replace("Egret", answer === "mine" ? "Rail" : "Stork"));
    await page.keyboard.press("Enter");
    await sees("#dialog", "changed in an editor too");
    await page.click(`#answer-${answer}`);
    await project.holds(CARD_FILE, both.replace("Egret", kept));
    await sees("#summary h1", kept);
    await holds("#field-name", kept);
  }
});

test("an edit through an alias says what else it would change", async () => {
  const before = await openHeron();
  await typeOver("#field-cost", "5\n");
  await sees("#dialog", "Toad › cost");
  await pond.page.click("#answer-follow");
  await pond.project.holds(CARD_FILE, CARDS.replace("&two 2", "&two 5"));
  await pixels("#face", before);
});

test("what is typed while watch restarts is kept, and is saved once it is back", async () => {
  const { page, project } = pond;
  const before = await openHeron();
  await typeOver("#field-name", "Grey");
  await project.stop();
  await sees("#status", "Reconnecting");
  await page.keyboard.type(" Heron\n");
  await sees("#field-name-problems", "did not answer");
  const stale = await pixels("#face");
  await project.watch();
  await project.holds(CARD_FILE, CARDS.replace("Heron", "Grey Heron"));
  await sees("#summary h1", "Grey Heron");
  await page.waitForSelector("#field-name:focus");
  assert.notEqual(await pixels("#face", stale), before);
});

test("a studio that follows a spreadsheet says that the sheet is the master", async () => {
  const { project } = pond;
  await pond.open("?game=pond&card=1", "#field-name");
  await gone("#viewer .sheet-note");
  project.write("cards.csv", "id,name,kind\n9,Carp,beast\n");
  await project.stop();
  await project.watch("pond", "--import", "cards.csv");
  await pond.open("?game=pond&card=9", "#field-name");
  await sees("#viewer .sheet-note", "follow a spreadsheet");
});

test("a read-only studio offers no edit", async () => {
  await pond.project.stop();
  await pond.project.watch("--read-only");
  await pond.open("?game=pond&card=1", "#face img");
  await sees("#fields", "Price");
  for (const hidden of ["#modes", "#form", "#history", "#spots"]) await gone(hidden);
});

test("an empty folder starts from a built-in game, or from a dropped spreadsheet", async () => {
  const ways = {
    "cards-src/starter/game.yaml": () => pond.page.click("#start-starter"),
    "cards-src/birds/game.yaml": () => give("drop", "#start", "Birds.csv", "Name,Cost\nHeron,2\n"),
  };
  for (const [file, start] of Object.entries(ways)) {
    const project = new Project();
    try {
      await project.watch();
      await pond.page.goto(project.url);
      await pond.page.waitForSelector("#start-starter");
      await start();
      await pixels(".tile");
      assert.ok(project.has(file));
    } finally {
      await project.remove();
    }
  }
});
