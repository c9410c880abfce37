// The deck builder in Chromium, on a tiny game.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Project, designer, launch, openPage } from "./support.js";

const FILE = "cards-src/pond/decks/b-reeds-b.deck";
const NAME = "../<b>Reeds</b>";

const project = new Project();
const complaints = [];
let browser, page;

before(async () => {
  project.write(
    "cards-src/pond/game.yaml",
    `fields: { cost: integer }
decks:
  duel: { zones: { main: { min: 4, max: 9 }, side: { max: 2 } }, copies: 2 }
  single: { extend: duel, copies: 1 }
`,
  );
  project.write(
    "assets-src/pond/layout.yaml",
    `size: [200, 280]
print: [63mm, 88mm]
elements:
  - { name: ground, fill: wheat }
  - { name: title, text: '\${name}', size: 16, box: [10, 10, 180, 24] }
`,
  );
  const card = (name, index) => `- { id: ${index + 1}, name: "${name}", cost: ${index + 1} }\n`;
  project.write("cards-src/pond/cards.yaml", ["Heron", "Toad", "<i>Newt"].map(card).join(""));
  await project.watch();
  browser = await launch();
  page = await openPage(browser, complaints);
});

after(async () => {
  await browser?.close();
  await project.remove();
});

const { sees } = designer(() => page);

test("a deck is built, turns legal, is saved, comes back and is printed", async () => {
  await page.goto(project.url);
  await page.waitForSelector("#card-1");
  await page.keyboard.press("d");
  await sees("#deck-rules", "needs at least 4");
  for (const id of [1, 1, 1, 2]) await page.click(`#card-${id}`);
  await page.click("#card-1", { button: "right" });
  await sees("#deck-rules", "Main has 3 cards");
  for (const key of ["End", "Enter", "+"]) await page.keyboard.press(key);
  await sees("#deck-zones", "5 of 4–9");
  await page.select("#line-main-3-0-move", "side");
  await sees("#deck-zones", "1 of up to 2");
  await sees("#deck-zones", "<i>Newt");
  await sees("#deck-verdict", "Legal");
  await page.select("#deck-format", "single");
  await sees("#deck-rules", "Not legal");
  await page.click("#deck-undo");
  await sees("#deck-verdict", "Legal");

  await page.type("#deck-name", NAME);
  await page.click("#deck-save");
  await sees("#deck-note", `Saved ${FILE}`);
  const zones = "[main]\n2 1 Heron\n1 2 Toad\n1 3 <i>Newt\n\n[side]\n1 3 <i>Newt\n";
  assert.equal(project.read(FILE), `name: ${NAME}\n\n${zones}`);

  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await sees("#deck-file", "b-reeds-b.deck");
  await page.select("#deck-file", "b-reeds-b");
  await sees("#deck-verdict", "Legal");
  await page.click("#deck-deal");
  assert.equal((await page.$$("#deck-hand img")).length, 4);

  const session = await browser.target().createCDPSession();
  const downloadPath = join(project.root, "downloads");
  const options = { behavior: "allow", downloadPath, eventsEnabled: true };
  await session.send("Browser.setDownloadBehavior", options);
  const done = new Promise((resolve) =>
    session.on("Browser.downloadProgress", ({ state }) => state === "inProgress" || resolve(state)),
  );
  await page.click("#export-pdf-a4");
  await sees("#deck-note", "Exported");
  assert.equal(await done, "completed");
  assert.match(project.read("downloads/b-reeds-b.pdf"), /^%PDF/);
  assert.deepEqual(complaints, []);
});

test("work outlasts a reload, and a file that changed meanwhile", async () => {
  project.write("cards-src/pond/decks/mine.deck", "1 1\n");
  await page.goto(`${project.url}?deck=1`);
  await sees("#deck-file", "mine.deck");
  await page.select("#deck-file", "mine");
  await page.type("#deck-text", "2 Toad\n1 Dodo");
  await page.click("#deck-paste");
  await sees("#deck-zones", "Dodo (unknown)");

  project.write("cards-src/pond/decks/mine.deck", "2 1\n");
  await page.reload();
  await sees("#deck-zones", "Dodo (unknown)");
  await page.click("#deck-save");
  await sees("#deck-note", "has changed on disk");
  await page.click("#deck-save-copy");
  await sees("#deck-note", "mine-2.deck");
  assert.equal(project.read("cards-src/pond/decks/mine.deck"), "2 1\n");
  assert.equal(project.read("cards-src/pond/decks/mine-2.deck"), "[main]\n2 2 Toad\n1 ? Dodo\n");

  await page.click("#deck-copy");
  await page.waitForFunction(() => document.querySelector("#deck-text").value.includes("Dodo"));
  assert.deepEqual(complaints, []);
});
