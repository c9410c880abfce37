// The installed package in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Site, hasBytes, web } from "./support.js";

const CARDS = "cards-src/starter/cards.yaml";
const site = new Site();
let open, db;

before(async () => {
  ({ open } = await site.start());
  site.run("init", "starter");
  site.run("build", "starter", "--out", "1.cards");
  site.replace(CARDS, "Harbour Skiff", "Żółw Barge");
  site.replace(CARDS, "art: skiff.svg", "art: plain.svg");
  site.write(
    "assets-src/starter/art/plain.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 0h4L0 3z" fill="teal"/></svg>`,
  );
  site.run("build", "starter", "--out", "2.cards");
  site.run("build", "starter", "--since", "1.cards", "--out", "patch.cards");
  db = await open(site.read("1.cards"));
});

afterEach(() =>
  Object.assign(site, {
    honoursRanges: true,
    intercept: () => false,
    sent: { bytes: 0, requests: 0 },
  }),
);
after(() => site.stop());

test("every card of every built-in game has the bytes that Rust draws", async () => {
  for (const game of ["starter", "mtg", "ygo"]) {
    if (game !== "starter") site.run("init", game);
    site.run("build", game);
    const blob = `build/${game}.cards`;
    const own = await open(site.path(blob));
    for (const [index, id] of own.search().entries()) {
      const [width, side] = [[97, 401, 613][index % 3], own.card(id).sideCount - 1];
      const finish = index % 2 ? own.info.finishes[0] : "none";
      const wanted = site.native(blob, id, width, `finish=${finish}`, "tilt=0.25", `side=${side}`);
      assert.ok(
        hasBytes(await own.render(id, width, { finish, tilt: 0.25, side }), wanted),
        `${game} ${id}`,
      );
    }
  }
});

test("a blob of format 1 opens from an address", async () => {
  cpSync(join(web, "../../tests/fixtures/format-1/tiny.cards"), site.path("tiny.cards"));
  const tiny = await open(`${site.url}tiny.cards`);
  assert.ok(hasBytes(await tiny.render(1, 160), site.native("tiny.cards", 1, 160)));
});

test("languages, modifications and patches work together", async () => {
  const patched = await open(`${site.url}1.cards`, {
    patches: [`${site.url}patch.cards`],
    language: "fr",
  });
  const options = { modifications: ["might+=2", "text+=[[Soar]]"] };
  const wanted = site.native(
    "2.cards",
    1,
    300,
    "language=fr",
    "modify=might+=2",
    "modify=text+=[[Soar]]",
  );
  assert.ok(hasBytes(await patched.render(1, 300, options), wanted));
  assert.equal(patched.inLanguage("en").card(1).name, "Żółw Barge");
  assert.deepEqual([db.matches(1, "might=3", options), db.matches(1, "might=3")], [true, false]);
  const later = await db.patched(site.read("patch.cards"));
  assert.deepEqual([later.named("zolw barge"), db.named("zolw barge")], [[1], []]);
  await assert.rejects(later.patched(site.read("patch.cards")), { code: "wrong-base" });
  await assert.rejects(open(site.read("patch.cards")), { code: "wrong-base" });
});

test("searches, fields and spans are read with no drawing", () => {
  const ids = site.run("search", "1.cards", "cost>2 order:-cost", "--json").trim().split("\n");
  assert.deepEqual(
    db.search("cost>2 order:-cost"),
    ids.map((line) => JSON.parse(line).id),
  );
  assert.equal(db.info.fields.find((field) => field.name === "realm").kind, "enum");
  const { values, texts } = db.card(1);
  assert.deepEqual(
    [values.cost, values.realm, texts.realm, values.art],
    [1, "tide", "Tide", ["skiff.svg"]],
  );
  assert.equal(db.card(9999), null);

  const options = { modifications: ["text+=[[Shelter 2]]"] };
  assert.equal(
    db.card(1, options).keywords[0].reminder,
    "Pay 2 more {lamp} to target Harbour Skiff.",
  );
  const span = db
    .layout(1, options)
    .elements.flatMap((own) => own.spans)
    .find((own) => own.kind === "keyword");
  const hit = db.hitTest(1, span.bounds.x + 2, span.bounds.y + span.bounds.height / 2, options);
  assert.deepEqual([span.name, hit.span], ["Shelter", span]);
});

test("texts and symbols are drawn alone, and a bleed adds to the size", async () => {
  const tooltip = await db.renderText("Pay 2 {lamp}: <b>draw</b> a card, then rest.", 18, {
    width: 120,
  });
  assert.ok(tooltip.width <= 120 && tooltip.height > 36 && tooltip.data.some(Boolean));
  assert.equal((await db.renderSymbol("lamp", 32)).height, 32);
  assert.equal(await db.draw(1, 100, { bleed: 4 }, (picture) => picture.width), 108);
});

test("a deck is read, checked with its numbers, and written", () => {
  const deck = db.readDeck("name: Boats\n3 ? harbour skiff");
  const numbers = (bans) =>
    db.checkDeck(deck, bans).map((own) => [own.rule, own.count, own.min, own.max]);
  assert.deepEqual(numbers(), [
    ["size", 3, 20, 30],
    ["copies", 3, 0, 2],
  ]);
  assert.deepEqual(numbers({ limits: { 1: 0 } })[1], ["banned", 3, 0, 0]);
  deck.entries[0].count--;
  assert.equal(db.writeDeck(deck), "name: Boats\n\n[main]\n2 1 Harbour Skiff\n");
});

test("a mistake is an error with a code", async () => {
  assert.throws(() => db.search("mihgt>1"), {
    name: "CardpressError",
    code: "bad-query",
    message: /might/,
  });
  assert.throws(() => db.inLanguage("xx"), { code: "unknown-name" });
  assert.throws(() => db.readDeck("Skiff"), { code: "bad-text" });
  await assert.rejects(db.render(9999, 100), { code: "unknown-name" });
  await assert.rejects(db.render(1, 100, { modifications: ["might"] }), {
    code: "bad-modification",
  });
  await assert.rejects(db.render(1, 100, { finsh: "gilded" }), {
    code: "bad-argument",
    message: /finish/,
  });
  for (const width of [0, -1, 1.5, NaN, 20_000, 4e9])
    await assert.rejects(db.render(1, width), { code: "bad-argument" });
  for (const length of [0, 20, 100, 5000, 1_000_000])
    await assert.rejects(open(site.read("1.cards").subarray(0, length)), { code: "bad-blob" });
  await assert.rejects(db.render("1", 100), {
    message: /id must be a whole number, and not the string/,
  });
  assert.throws(() => db.writeDeck({ entries: [{ zone: "main", id: 1, count: 10_000 }] }), {
    message: /at most 9999/,
  });
  site.run("build", "starter", "--data-only", "--out", "data.cards");
  await assert.rejects((await open(site.path("data.cards"))).render(1, 100), { code: "no-pixels" });
  assert.equal((await db.render(1, 100)).width, 100);
});

test("only what is drawn is fetched, and only once", async () => {
  const remote = await open(`${site.url}1.cards`);
  await Promise.all([remote.render(1, 200), remote.render(1, 200)]);
  const { bytes, requests } = site.sent;
  assert.ok(bytes < site.read("1.cards").length / 3, `${bytes} bytes`);
  assert.ok(hasBytes(await remote.render(1, 200), site.native("1.cards", 1, 200)));
  assert.equal(site.sent.requests, requests);
});

test("a host that ignores ranges sends the file once", async () => {
  site.honoursRanges = false;
  const remote = await open(`${site.url}1.cards`);
  for (const id of [1, 2])
    assert.ok(hasBytes(await remote.render(id, 200), site.native("1.cards", id, 200)));
  assert.equal(site.sent.requests, 1);
  // A look for a rebuild needs only the start, and keeps what has been fetched.
  site.intercept = (_, response) =>
    response.writeHead(200).write(site.read("1.cards").subarray(0, 99)) || true;
  assert.equal(await remote.refresh(), false);
  assert.equal((await remote.render(3, 200)).width, 200);
});

test("a failed download can be retried", async () => {
  await assert.rejects(open(`${site.url}lost.cards`), { code: "download", message: /404/ });
  const wanted = site.native("1.cards", 2, 200);
  for (const [code, fault] of [
    ["download", (response) => response.writeHead(503).end()],
    ["download", (response) => response.writeHead(206, { "Content-Length": 999 }).destroy()],
    [
      "download",
      (response) => response.writeHead(206, { "Content-Range": "bytes 0-0/9000000" }).end("x"),
    ],
    ["changed", (response) => response.writeHead(200).end("<h1>Sign in to this network</h1>")],
    ["changed", (response) => response.writeHead(206).end(Buffer.alloc(1 << 20))],
  ]) {
    const remote = await open(`${site.url}1.cards`);
    site.intercept = (_, response) => fault(response);
    await assert.rejects(remote.render(2, 200), { code });
    site.intercept = () => false;
    assert.ok(hasBytes(await remote.render(2, 200), wanted));
  }
});

test("a blob that is replaced gives an error or the right picture, until it is refreshed", async () => {
  site.write("game.cards", site.read("1.cards"));
  const remote = await open(`${site.url}game.cards`);
  assert.equal(await remote.refresh(), false);
  site.write("game.cards", site.read("2.cards"));
  await assert.rejects(remote.render(1, 200), { code: "changed" });
  assert.equal(await remote.refresh(), true);
  assert.ok(hasBytes(await remote.render(1, 200), site.native("2.cards", 1, 200)));
});

test("a blob that is replaced while it opens says so", async () => {
  site.write("game.cards", site.read("1.cards"));
  site.intercept = () => site.sent.requests === 1 && site.write("game.cards", site.read("2.cards"));
  await assert.rejects(open(`${site.url}game.cards`), { code: "changed" });
  assert.deepEqual((await open(`${site.url}game.cards`)).named("zolw barge"), [1]);
});

test("a draw that a refresh overtakes gives the new picture", async () => {
  site.write("game.cards", site.read("1.cards"));
  let gate = null;
  const slow = async (...request) => (await Promise.all([fetch(...request), gate]))[0];
  const remote = await open(`${site.url}game.cards`, { fetch: slow });
  let release;
  gate = new Promise((resolve) => (release = resolve));
  const drawn = remote.render(1, 200);
  gate = null;
  site.write("game.cards", site.read("2.cards"));
  assert.equal(await remote.refresh(), true);
  release();
  assert.ok(hasBytes(await drawn, site.native("2.cards", 1, 200)));
});

test("a booster has the cards that the command gives for its seed", async () => {
  site.run("init", "mtg", "packs");
  const seed = 2n ** 63n + 1n;
  const pack = site.run("-C", "packs", "pack", "mtg", "--seed", String(seed));
  const own = await open(site.path("packs/build/mtg.cards"));
  const wanted = own.readDeck(pack).entries.flatMap(({ id, count }) => Array(count).fill(id));
  assert.deepEqual(own.openBooster(seed).sort(), wanted.sort());
  assert.deepEqual(own.sequence("turn")[0], {
    name: "Beginning",
    steps: ["Untap", "Upkeep", "Draw"],
  });
});

test("the types accept a right program, and refuse a wrong one", () => {
  site.write(
    "main.ts",
    `
    import { open, type Picture } from "cardpress";
    import { openInWorker } from "cardpress/element";
    const db = await open("game.cards", { language: "fr" });
    export const picture: Picture = await db.render(db.search("")[0], 401, { finish: "foil" });
    export const ids: number[] = await openInWorker("game.cards").call("fr", "search", "");
    // @ts-expect-error
    await db.render("1", 401);`,
  );
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "main.ts"];
  assert.equal(
    execFileSync(join(web, "node_modules/.bin/tsc"), options, { cwd: site.root, encoding: "utf8" }),
    "",
  );
});
