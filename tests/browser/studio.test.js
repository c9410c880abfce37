// The studio in Chromium, as a designer uses it.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { Project, launch } from "./support.js";

const CARDS = "cards-src/ygo/effect-monsters.yaml";
const BIRDS = "cards-src/zoo/birds.yaml";
const BIRD_COUNT = 5000;
const WYRM = "#card-420017";

const project = new Project();
const complaints = [];
let browser, page;

before(async () => {
  project.run("init", "ygo");
  project.write("cards-src/zoo/game.yaml", "fields:\n  span: integer\n  note: text\n");
  project.write(
    "assets-src/zoo/layout.yaml",
    `size: [200, 280]
elements:
  - { name: ground, fill: white }
  - { name: note, text: '\${note}', size: 16, box: [10, 10, 180, 24] }
`,
  );
  const bird = (_, index) =>
    `- { id: ${index + 1}, name: Bird ${index + 1}, span: ${index % 100} }\n`;
  project.write(BIRDS, Array.from({ length: BIRD_COUNT }, bird).join(""));
  project.run("build");
  await project.watch();
  browser = await launch();
  page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => /Security Policy/.test(line.text()) && complaints.push(line.text()));
});

afterEach(() => assert.deepEqual(complaints.splice(0), []));

after(async () => {
  await browser?.close();
  await project.remove();
});

/** Waits until an element is on screen with this in its text. */
const sees = (selector, text) =>
  page.waitForFunction(
    (selector, text) => {
      const element = document.querySelector(selector);
      return element?.checkVisibility() && element.textContent.includes(text);
    },
    {},
    selector,
    text,
  );

const gone = (selector) => page.waitForSelector(selector, { hidden: true });

async function open(search, ready) {
  await page.goto(project.url + search);
  await page.waitForSelector(ready);
}

/** Waits for a picture whose pixels are not `old`, and gives them. */
async function pixels(selector, old = "") {
  const read = (selector, old) => {
    const image = document.querySelector(`${selector} img`);
    if (!image) return false;
    const canvas = document.createElement("canvas");
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL() !== old && canvas.toDataURL();
  };
  return (await page.waitForFunction(read, {}, selector, old)).jsonValue();
}

test("search and filters narrow the gallery, and outlive a reload", async () => {
  await open("?game=ygo", `${WYRM} img`);
  await page.keyboard.type("/race:dargon");
  await sees("#query-error", "Did you mean Dragon?");
  await sees("#query-error mark", "dargon");

  await page.$eval("#query", (input) => input.select());
  await page.keyboard.type("race:dragon");
  await gone("#query-error");
  await page.click('[id="is.attribute.fire"]');
  await page.type('[id="min.level"]', "7");
  await page.type('[id="max.level"]', "7");
  await sees("#count", "1 of");

  await page.reload();
  await sees("#count", "1 of");
  await sees(".tile", "Cinder Wyrm");
  assert.equal(await page.$eval("#query", (input) => input.value), "race:dragon");
  await page.click('[id="is.attribute.water"]');
  await page.click('[id="is.attribute.fire"]');
  await gone(WYRM);
  await page.click("#clear");
  await page.waitForSelector(WYRM);
});

test("a save changes the picture, and an error shows until it is mended", async () => {
  await open("?game=ygo", `${WYRM} img`);
  const first = await pixels(WYRM);
  project.replace(CARDS, "atk: 2400", "atk: 9900");
  const edited = await pixels(WYRM, first);

  project.replace(CARDS, "race: Dragon", "race: Dargon");
  await sees("#problems", "race: Dargon");
  await sees("#problems", CARDS);
  await sees("#status", "1 error");
  assert.ok((await pixels(WYRM)) === edited, "the last good card stays");

  project.replace(CARDS, "race: Dargon", "race: Dragon");
  project.replace(CARDS, "atk: 9900", "atk: 2400");
  await gone("#problems");
  assert.ok((await pixels(WYRM, edited)) === first);
});

test("the card view has the card's place, bounds, artworks and a sharp zoom", async () => {
  await open("?game=ygo&q=id%3D420017", `${WYRM} img`);
  await page.focus("#gallery");
  await page.keyboard.press("Enter");
  await sees("#place", `${CARDS}:`);
  const plain = await pixels("#face");
  await page.keyboard.press("b");
  const outlined = await pixels("#face", plain);
  await page.click("#art-1");
  await pixels("#face", outlined);
  assert.match(project.read("cards-src/ygo/art-choices.txt"), /420017\D+1/);

  await page.keyboard.type("+++");
  await page.waitForFunction(() => document.querySelector("#face img").naturalWidth === 1600);
  await page.keyboard.press("Escape");
  await gone("#viewer");
  await page.waitForSelector(`#gallery:focus ${WYRM} img[src*="art=1"]`);
});

test("a large game is sorted and scrolled with few cards in the document", async () => {
  await open("?game=ygo&is.frame=spell", ".tile img");
  await sees("#game", "zoo");
  await page.select("#game", "zoo");
  await sees("#count", "5,000 cards");
  await page.focus("#gallery");
  await page.keyboard.press("End");
  await page.waitForSelector(`#card-${BIRD_COUNT} img`);
  assert.ok((await page.$$(".tile")).length < 60);

  await page.select("#sort", "span");
  await page.click("#reverse");
  await page.waitForSelector('#card-100[aria-posinset="1"]');
});

test("the view follows an edit, marks its warning and shows its text as text", async () => {
  await open("?game=zoo&follow=1", "#card-1 img");
  const name = "<img src=x id=injected>";
  project.replace(BIRDS, "name: Bird 4000,", `name: "${name}", note: ${"long ".repeat(200)},`);
  await sees("#details h1", name);
  await page.waitForSelector("#details .warning");
  await page.keyboard.press("Escape");
  await sees('#card-4000[data-mark="warning"]', name);
  assert.equal(await page.$("#injected"), null);
});

test("the page reconnects when watch restarts", async () => {
  await open("?game=zoo", "#card-1 img");
  await project.stop();
  await sees("#status", "Reconnecting");
  project.replace(BIRDS, "name: Bird 1,", "name: Heron,");
  await project.watch();
  await sees("#card-1", "Heron");
});
