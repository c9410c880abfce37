// The installed package, its element and its gallery, in Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { noisePng } from "./noise.js";
import { Site, built, hasBytes } from "./support.js";

const BLOB = "site/gallery/game.cards";
/** The module misses its target of 700 kB, as the manual says. This keeps it from growing further. */
const MAX_MODULE_BYTES = 950_000;
const site = new Site();
const complaints = [];
let browser, page;

before(async () => {
  await site.start();
  site.run("init", "starter");
  site.run("build", "starter", "--out", BLOB);
  browser = await puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium has no sandbox as root, which CI is.
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    defaultViewport: { width: 1280, height: 800, deviceScaleFactor: 2 },
  });
});

beforeEach(async () => {
  page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => complaints.push(error.message));
});

afterEach(async () => {
  await page.close();
  site.intercept = () => false;
  assert.deepEqual(complaints.splice(0), []);
});

after(async () => {
  await browser?.close();
  site.stop();
});

/** Opens a page with one card of 200 CSS pixels. */
async function showCard(attributes) {
  const script = `<script type="module" src="site/js/element.js"></script>`;
  site.write(
    "card.html",
    `<!doctype html>${script}<body style="margin: 0"><cardpress-card style="width: 200px" ${attributes}>`,
  );
  await page.goto(`${site.url}card.html`);
}

/** Waits until the first card's canvas has these pixels. A canvas keeps only opaque ones exactly. */
function shows(bytes) {
  let sum = 0;
  for (let at = 0; at < bytes.length; at += 4)
    if (bytes[at + 3] === 255) sum = (sum * 31 + bytes.readInt32LE(at)) | 0;
  return page.waitForFunction(
    (wanted) => {
      const canvas = document.querySelector("cardpress-card")?.shadowRoot?.querySelector("canvas");
      if (!canvas?.width) return false;
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const opaque = new Int32Array(data.buffer).filter((pixel) => pixel >>> 24 === 255);
      return opaque.reduce((sum, pixel) => (sum * 31 + pixel) | 0, 0) === wanted;
    },
    { polling: 50 },
    sum,
  );
}

const setAttribute = (name, value) =>
  page.$eval("cardpress-card", (card, ...pair) => card.setAttribute(...pair), name, value);
const sees = (selector, text) =>
  page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.textContent.includes(text),
    {},
    selector,
    text,
  );

test("the module has not grown", () => {
  const { length } = gzipSync(site.read("site/js/cardpress.wasm"));
  assert.ok(length <= MAX_MODULE_BYTES, `${length} bytes`);
});

test("a page draws the bytes that Rust does", async () => {
  await showCard("");
  const data = await page.evaluate(async (blob) => {
    const db = await (await import("/site/js/index.js")).open(blob);
    return [...(await db.render(1, 151, { finish: "gilded", tilt: 0.25 })).data];
  }, BLOB);
  assert.ok(hasBytes({ data }, site.native(BLOB, 1, 151, "finish=gilded", "tilt=0.25")));
});

test("the element is sharp, follows its attributes, and is read aloud", async () => {
  await showCard(`src="${BLOB}" card="1"`);
  await shows(site.native(BLOB, 1, 400));
  assert.equal(page.workers().length, 1);
  assert.match(
    JSON.stringify(await page.accessibility.snapshot()),
    /Harbour Skiff.*arrives, draw a card/,
  );
  await setAttribute("language", "fr");
  await setAttribute("modifications", "might+=2; name=<i>Yole");
  await setAttribute("style", "width: 150px");
  await shows(site.native(BLOB, 1, 300, "language=fr", "modify=might+=2", "modify=name=<i>Yole"));
});

test("a live element waits for its blob, and is blank with no card", async () => {
  await showCard(`src="late.cards" card="1" live`);
  await page.waitForSelector("cardpress-card >>> button", { visible: true });
  site.write("late.cards", site.read(BLOB));
  await shows(site.native(BLOB, 1, 400));
  await page.$eval("cardpress-card", (card) => card.removeAttribute("card"));
  await page.waitForSelector("cardpress-card >>> canvas.blank");
  assert.doesNotMatch(JSON.stringify(await page.accessibility.snapshot()), /Skiff/);
});

test("foil moves with the pointer", async () => {
  await showCard(`src="${BLOB}" card="1" finish="gilded"`);
  await shows(site.native(BLOB, 1, 400, "finish=gilded"));
  await page.mouse.move(100, 0);
  await shows(site.native(BLOB, 1, 400, "finish=gilded", "tilt=0.25"));
});

test("after a failed download, the element offers to try again", async () => {
  site.intercept = (request, response) =>
    request.url.endsWith(".cards") && response.writeHead(503).end();
  await showCard(`src="${BLOB}" card="1"`);
  const retry = await page.waitForSelector("cardpress-card >>> button", { visible: true });
  site.intercept = () => false;
  await retry.click();
  await shows(site.native(BLOB, 1, 400));
});

test("the gallery searches, and explains a keyword under the pointer", async () => {
  await page.goto(`${site.url}site/gallery/`);
  await sees("#status", "12 cards");
  await page.type("#query", "mihgt>1");
  await sees("#status.problem", "might");
  await page.goto(`${site.url}site/gallery/?q=text:soar`);
  await page.waitForFunction(() => document.querySelector("cardpress-card")?.cardData);
  const { x, y } = await page.$eval("cardpress-card", async (card) => {
    const db = (await import("/site/js/element.js")).openInWorker("game.cards");
    const layout = await db.call("", "layout", card.cardData.id);
    const { bounds } = layout.elements
      .flatMap((own) => own.spans)
      .find((own) => own.name === "Soar");
    const box = card.getBoundingClientRect();
    const scale = box.width / layout.width;
    return { x: box.x + (bounds.x + 5) * scale, y: box.y + (bounds.y + bounds.height / 2) * scale };
  });
  await page.mouse.move(x, y);
  await sees("#tooltip:not([hidden])", "Only allies that soar");
});

test("the gallery follows `cardpress watch`", async () => {
  const watch = spawn(join(built, "debug/cardpress"), ["watch", "--port", "0"], { cwd: site.root });
  try {
    for await (const chunk of watch.stdout.iterator({ destroyOnReturn: false }))
      if (chunk.includes("built")) break;
    await page.goto(`${site.url}site/gallery/?src=/build/live/starter.cards&q=id=1`);
    await sees("#status", "1 card");
    site.replace("cards-src/starter/cards.yaml", "Harbour Skiff", "Żółw Barge");
    await page.waitForFunction(
      () => document.querySelector("cardpress-card").cardData?.name === "Żółw Barge",
    );
    const width = await page.$eval("cardpress-card", (card) =>
      Math.round(card.getBoundingClientRect().width * 2),
    );
    await shows(site.native("build/live/starter.cards", 1, width));
  } finally {
    watch.kill();
    await once(watch, "exit");
  }
});

test("the first of 1,000 cards with over 100 MB of art shows after at most 4 MB", async () => {
  site.run("init", "ygo", "--empty");
  const cards = Array.from({ length: 1000 }, (_, index) => ({
    id: index + 1,
    name: `Snare ${index}`,
    frame: "trap",
    art: `${index}.png`,
    text: `Pay ${index}00 LP, then target 1 monster that your opponent controls; return it to the hand. `.repeat(
      3,
    ),
  }));
  site.write("cards-src/ygo/cards.yaml", JSON.stringify(cards, null, 1));
  for (const [index, card] of cards.entries())
    site.write(`assets-src/ygo/art/${card.art}`, noisePng(index + 1));
  site.run("build", "ygo", "--out", "big.cards");
  assert.ok(site.read("big.cards").length > 105e6, `${site.read("big.cards").length} bytes`);
  site.sent.bytes = 0;
  await showCard(`src="big.cards" card="500"`);
  await shows(site.native("big.cards", 500, 400));
  console.log(`the first card took ${site.sent.bytes} bytes, with the module not compressed`);
  assert.ok(site.sent.bytes <= 4e6);
});
