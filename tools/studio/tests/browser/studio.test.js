// The studio in Chromium, as a designer uses it.

import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { Project, designer, launch, openPage } from "./support.js";

const CARDS = "cards-src/ygo/effect-monsters.yaml";
const BIRDS = "cards-src/zoo/birds.yaml";
const BIRD_COUNT = 5000;
const WYRM = "#card-420017";
const MOTHS = "cards-src/moths/cards.yaml";
const MOTH_LAYOUT = "assets-src/moths/layout.yaml";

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
  project.write(
    "cards-src/moths/game.yaml",
    "sides: true\nfields: { span: integer, rare: boolean, text: rich text }\n",
  );
  project.write(
    MOTH_LAYOUT,
    `size: [200, 280]
elements:
  - { name: ground, fill: teal }
  - { name: title, text: '\${name} \${span}', size: 16, box: [10, 10, 180, 24] }
  - { name: badge, fill: red, box: [10, 40, 20, 20], when: span>printed }
back: [{ name: cloth, fill: navy }, { name: seal, fill: gold, box: [80, 120, 40, 40] }]
card_styles:
  night: { extend: default, elements: [{ name: moon, fill: white, box: [80, 80, 40, 40] }] }
finishes:
  foil: { when: 'rare:yes', coats: [{ shimmer: rainbow }] }
`,
  );
  project.write(
    MOTHS,
    `- { id: 1, name: Luna, span: 110, rare: true, text: "<b>Flies</b> by <i>night</i> <img src=x>" }
- { id: 2, faces: [{ name: Larva }, { name: Imago }] }
`,
  );
  project.run("build");
  await project.watch();
  browser = await launch();
  page = await openPage(browser, complaints);
});

afterEach(() => assert.deepEqual(complaints.splice(0), []));

after(async () => {
  await browser?.close();
  await project.remove();
});

const { sees, gone, pixels } = designer(() => page);

async function open(search, ready) {
  await page.goto(project.url + search);
  await page.waitForSelector(ready);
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
  await page.keyboard.press("3");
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

const SPAN = '[data-field="span"]';
const drawn = (part) => page.waitForSelector(`#face img[src*="${part}"]`);
const texts = (selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));

/** Moves the pointer to a part of the card's width and height. */
async function point(part, steps = 1) {
  const { x, y, width, height } = await (await page.$("#face")).boundingBox();
  await page.mouse.move(x + width * part, y + height * part, { steps });
}

test("a finish follows the pointer with one request at a time, and the keys", async () => {
  await open("?game=moths&card=1&mode=try", "#face img");
  await sees("#finish", "own (foil)");
  const still = await pixels("#face");

  const held = [];
  const hold = (request) =>
    request.url().includes("tilt=") ? held.push(request) : request.continue();
  await page.setRequestInterception(true);
  page.on("request", hold);
  const asked = page.waitForRequest((request) => request.url().includes("tilt=10&"));
  await point(0.1);
  await asked;
  await point(0.6, 20);
  assert.ok((await pixels("#face")) === still, "the old picture stays meanwhile");
  assert.equal(held.length, 1);
  const next = page.waitForRequest((request) => request.url().includes("tilt="));
  await held[0].continue();
  assert.match((await next).url(), /tilt=60&/);
  await held[1].continue();
  await drawn("tilt=60&");
  page.off("request", hold);
  await page.setRequestInterception(false);
  const moved = await pixels("#face", still);

  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);
  await point(0.2);
  await page.keyboard.press(".");
  await drawn("tilt=64&");
  await page.emulateMediaFeatures([]);

  await page.select("#finish", "none");
  await drawn("finish=none");
  await page.waitForSelector("#light:disabled");
  await pixels("#face", moved);
});

test("the style reaches the gallery and the bounds, and a card turns through its faces", async () => {
  await open("?game=moths&card=2&mode=try&bounds=1", "#face img");
  await page.select("#style", "night");
  await sees("#elements", "moon");
  await page.focus("#stage");
  await page.keyboard.press("t");
  await sees("#face-1[aria-pressed=true]", "Side 2");
  await drawn("side=1");
  await page.keyboard.press("t");
  await sees("#elements", "seal");
  await drawn("back=1");
  await page.keyboard.press("Escape");
  await page.waitForSelector('#card-1 img[src*="style=night"]');

  await page.select("#game", "zoo");
  await page.waitForSelector("#card-3 img");
  await gone("#gallery-style");
  await page.click("#card-3");
  await sees("#fields", "Span");
  await gone("#look");
});

test("modifications are tried, explained and taken out, and outlive a rebuild", async () => {
  const source = project.read(MOTHS);
  await open("?game=moths&card=1&mode=try&bounds=1&style=night", "#face img");
  assert.deepEqual(await texts("#fields b, #fields i"), ["Flies", "night"]);
  await sees("#fields", "Flies by night <img src=x>");
  const printed = await pixels("#face");

  await page.keyboard.type("mspam+=500\n");
  await sees("#modification-error", "did you mean span?");
  await page.$eval("#modification", (input) => input.select());
  await page.keyboard.type("span+=500\n");
  await sees(`${SPAN} ins.higher`, "610");
  await sees(`${SPAN} del`, "110");
  await sees("#elements", "badge");
  await pixels("#face", printed);
  await page.keyboard.type("rare=no\n");
  await sees("#finish", "own (none)");
  await page.click("#less-0-span");
  await sees(`${SPAN} ins`, "600");
  await page.mouse.down();
  await page.mouse.up();
  await sees(`${SPAN} ins`, "590");
  assert.deepEqual(await texts("#chain span"), ["span+=500", "rare=no", "span-=20"]);
  assert.equal(project.read(MOTHS), source);

  project.replace(MOTHS, "span: 110", "span: 210");
  await sees(`${SPAN} ins`, "690");
  await page.click("#link-0");
  await sees(`${SPAN} ins.lower`, "190");
  await page.keyboard.type("+++");
  await page.waitForFunction(() => document.querySelector("#face img").naturalWidth === 1600);
  await page.waitForSelector('#face img[src*="style=night"][src*="set=span-"]');

  project.replace(MOTHS, " rare: true,", "");
  project.replace(MOTH_LAYOUT, "when: 'rare:yes', ", "");
  project.replace("cards-src/moths/game.yaml", " rare: boolean,", "");
  await sees("#chain .broken", "rare=no");
  await page.reload();
  await sees("#chain-notes", "rare is not a field");
  await sees(`${SPAN} ins`, "190");
  await page.click("#unmodify");
  await gone("#fields ins");
});

test("the page reconnects when watch restarts", async () => {
  await open("?game=zoo", "#card-1 img");
  await project.stop();
  await sees("#status", "Reconnecting");
  project.replace(BIRDS, "name: Bird 1,", "name: Heron,");
  await project.watch();
  await sees("#card-1", "Heron");
});

test("a bar of a chart narrows the search, and the charts follow a save", async () => {
  project.write("cards-src/moths/more.yaml", "- { id: 8, name: Atlas, span: 7 }\n");
  await open("?game=moths&q=atlas+or+larva", "#card-8");
  await page.click("#show-charts");
  await page.locator("#bar-span-7").click();
  await sees("#count", "1 of 3");
  assert.equal(await page.$eval("#query", (box) => box.value), "(atlas or larva) span=7");
  project.write("cards-src/moths/most.yaml", "- { id: 9, name: Atlas II, span: 7 }\n");
  await sees("#bar-span-7 .figure", "2");
});

test("a game with a translation can be searched and seen in it", async () => {
  await open("?game=moths", "#card-1");
  await gone("#language");
  const english = await pixels("#card-1");
  project.write("cards-src/moths/lang/fr/game.yaml", "fields: { span: { label: Envergure } }\n");
  project.write("cards-src/moths/lang/fr/cards.yaml", "- { id: 1, name: Papillon }\n");
  await sees("#language", "Français");
  await page.select("#language", "fr");
  await sees("#filters", "Envergure");
  await sees("#card-1", "Papillon");
  await pixels("#card-1", english);
  await page.type("#query", "papillon");
  await sees("#count", "1 of");
  await page.click("#card-1");
  await sees("#summary", "Papillon");
  await sees("#form", "Envergure");
  await page.waitForSelector('#face img[src*="lang=fr"]');
});
