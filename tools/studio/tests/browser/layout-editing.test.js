// Editing the layout in Chromium. Each test looks at the file and at the picture.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAYOUT, LAYOUT_FILE, halves, pond } from "./pond.js";
import { designer } from "./support.js";

const { sees, gone, pixels, seesColor, holds, typeOver, chord, give } = designer(() => pond.page);
const SEAL = "[20, 170, 40, 40]";

const openLayout = () => pond.open("?game=pond&card=1&mode=layout", '#tree [data-name="seal"]');
const pick = (name) => pond.page.locator(`#tree [data-name="${name}"]`).click();
const saved = (from, to) => pond.project.holds(LAYOUT_FILE, LAYOUT.replace(from, to));
/** Waits until a point of the card, in card units, has a colour. */
const colorAt = (x, y, color) => seesColor([x / 200, y / 280], color);

/** Moves the pointer to a point of the card, in card units. */
async function pointAt(x, y) {
  const face = await (await pond.page.$("#face")).boundingBox();
  await pond.page.mouse.move(face.x + (x * face.width) / 200, face.y + (y * face.width) / 200, {
    steps: 3,
  });
}

test("an element is dragged onto the safe zone, resized to the centre, and turned", async () => {
  const { page, project } = pond;
  await openLayout();
  await pointAt(40, 190);
  await page.mouse.down();
  await page.keyboard.down("Shift");
  await pointAt(29.5, 193);
  await page.keyboard.up("Shift");
  await sees("#element-name", "seal");
  await colorAt(12, 190, "blue");
  await page.waitForSelector("#snap-x", { visible: true });
  assert.equal(project.read(LAYOUT_FILE), LAYOUT);
  await page.mouse.up();
  await saved(SEAL, "[10, 170, 40, 40]");

  await page.hover("#handle-e");
  await page.mouse.down();
  await pointAt(99, 190);
  await page.mouse.up();
  await saved(SEAL, "[10, 170, 90, 40]");
  await colorAt(95, 190, "blue");

  await page.hover("#handle-turn");
  await page.mouse.down();
  await pointAt(150, 191);
  await page.mouse.up();
  await project.holds(
    LAYOUT_FILE,
    LAYOUT.replace(SEAL, "[10, 170, 90, 40]").replace("blue }", "blue, rotate: 90 }"),
  );
  await colorAt(95, 190, "white");
  await colorAt(55, 155, "blue");
});

test("the keyboard picks, moves and resizes, and undo takes it back", async () => {
  const { page } = pond;
  await openLayout();
  await page.focus("#tree");
  for (const key of ["End", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await sees("#element-name", "seal");
  await chord("Shift", "ArrowRight");
  await saved(SEAL, "[30, 170, 40, 40]");
  await colorAt(65, 190, "blue");
  await chord("Alt", "ArrowDown");
  await saved(SEAL, "[30, 170, 40, 41]");
  await chord("Control", "z");
  await chord("Control", "z");
  await saved("", "");
  await colorAt(65, 190, "white");
});

test("a value goes to its case or its style, and the panel says how many cards that touches", async () => {
  const { page, project } = pond;
  await openLayout();
  await pick("seal");
  await sees("#element-reach", "the case kind:bird (1 card)");
  await sees("#source-box", "this element (3 cards)");
  await typeOver("#property-fill", "purpel\n");
  await sees("#pending-problems", "purpel");
  await holds("#property-fill", "purpel");
  await typeOver("#property-fill", "purple\n");
  let wanted = LAYOUT.replace("fill: blue", "fill: purple");
  await project.holds(LAYOUT_FILE, wanted);
  await colorAt(40, 190, "purple");

  await pick("title");
  await sees("#source-size", "the style body (3 cards)");
  const steps = [
    [() => typeOver("#property-size", "9\n"), "size: 16", "size: 9"],
    [() => page.select("#property-font", "sans"), "140, 24]", "140, 24], font: sans"],
    [() => page.click('#properties [value="right"]'), "sans", "sans, align: right"],
    [
      () => page.click("#detach-color").then(() => typeOver("#property-color", "red\n")),
      "right",
      "right, color: red",
    ],
  ];
  for (const [act, from, to] of steps) {
    const before = await pixels("#face");
    await act();
    await project.holds(LAYOUT_FILE, (wanted = wanted.replace(from, to)));
    await pixels("#face", before);
    await page.waitForSelector('#face img:not([src*="preview"])');
  }
});

test("a refused value is named, and holds back no other element's edit", async () => {
  const { page } = pond;
  await openLayout();
  await pick("title");
  await typeOver("#property-color", "nope\n");
  await sees("#pending-problems", "The color of body is not saved");
  await pick("art");
  await page.focus("#stage");
  await page.keyboard.press("ArrowDown");
  await saved("[50, 50, 100, 100]", "[50, 51, 100, 100]");
  await sees("#pending-problems", "nope");
  await page.click("#discard");
  await gone("#discard");
});

test("the strip shows the cards that fit worst while a box is dragged", async () => {
  const { page } = pond;
  await openLayout();
  await pick("title");
  await sees("#fit-0", "100%");
  const before = await pixels("#fit-0");
  await page.hover("#handle-e");
  await page.mouse.down();
  await pointAt(36, 24);
  await page.waitForSelector('#fit-0[title^="Card 1:"]:not([data-level="live"])');
  await pixels("#fit-0", before);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await sees("#fit-0", "100%");
  await saved("", "");
});

test("a shape, a text and a picture are added, reordered and deleted", async () => {
  const { page, project } = pond;
  await openLayout();
  await page.click("#add-shape");
  const shape = '  - { name: shape-1, fill: "#e8553e", box: [70, 120, 60, 40] }\n';
  await saved("back:", `${shape}back:`);
  await colorAt(100, 140, "#e8553e");
  await sees("#element-name", "shape-1");

  await give("drop", "#face", "Crest.svg", halves("lime", "lime"));
  const picture =
    "  - { name: picture-1, image: frames/crest.svg, fit: contain, box: [70, 110, 60, 60] }\n";
  await saved("back:", `${shape}${picture}back:`);
  await colorAt(100, 140, "lime");
  await sees("#element-name", "picture-1");
  await page.click("#element-down");
  await saved("back:", `${picture}${shape}back:`);
  await colorAt(100, 140, "#e8553e");

  await pick("shape-1");
  await page.keyboard.press("Delete");
  await saved("back:", `${picture}back:`);
  await colorAt(100, 140, "lime");
  await gone("#selection");

  const before = await pixels("#face");
  await page.click("#add-text");
  await sees("#element-name", "text-1");
  assert.match(project.read(LAYOUT_FILE), /- \{ name: text-1, text: Text, size: 11.2, /);
  await pixels("#face", before);
});
