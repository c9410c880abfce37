// A tiny game that each test starts afresh, and the tab that it is open in.

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach } from "node:test";
import { Project, launch, openPage } from "./support.js";

export const CARD_FILE = "cards-src/pond/cards.yaml";
export const LAYOUT_FILE = "assets-src/pond/layout.yaml";

export const CARDS = `# The pond.
- id: 1
  name: Heron # tall
  kind: bird
  cost: &two 2
  text: |
    Wades.

- { id: 2, name: Toad, kind: beast, cost: *two, copies: 3, art: [day.svg, night.svg] }

- { id: 3, name: Newt, kind: beast, cost: 3, copies: 0, colors: [blue] }
`;
export const LAYOUT = `size: [200, 280]
print: [60mm, 84mm]
bleed: 8
styles:
  body: { size: 16, color: black, fit: shrink } # for all words
elements:
  - { name: ground, fill: white, box: bleed }
  - { name: art, art: cover, box: [50, 50, 100, 100] }
  # The seal.
  - name: seal
    fill: green
    box: [20, 170, 40, 40]
    cases:
      - { when: "kind:bird", fill: blue }
  - { name: title, text: "\${name}", style: body, box: [12, 12, 140, 24] }
  - { name: cost, text: "\${cost} \${kind}", style: body, box: [120, 160, 66, 24] }
  - { name: text, text: "\${text}", style: body, box: [12, 220, 176, 48] }
back: [{ name: cloth, fill: navy, box: bleed }, { name: mark, fill: gold, box: [80, 120, 40, 40] }]
card_styles:
  night: { extend: default, elements: [{ name: ground, fill: gray, box: bleed }] }
`;
const GAME = `quantity: copies
fields:
  kind: { type: enum, values: { bird: Bird, beast: Beast }, required: true }
  cost: { type: integer, label: Price, min: 0, max: 9 }
  copies: integer
  colors: { type: flags, values: [blue, red], match: within }
  rare: boolean
  text: rich text
  art: art
keywords: { Soar: It flies. }
decks:
  duel: { zones: { main: { min: 4 } }, copies: 3 }
`;

/** A picture of two colours, side by side, that is twice as wide as it is high. */
export const halves = (left, right) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="${right}"/><rect width="1" height="1" fill="${left}"/></svg>`;

export const pond = {
  project: null,
  page: null,
  browser: null,
  complaints: [],
  async open(search, ready) {
    await this.page.goto(this.project.url + search);
    await this.page.waitForSelector(ready, { visible: true });
  },
};

before(async () => (pond.browser = await launch()));
after(() => pond.browser?.close());

beforeEach(async () => {
  const project = (pond.project = new Project());
  project.write("cards-src/pond/game.yaml", GAME);
  project.write("cards-src/pond/lang/fr/game.yaml", "fields: { cost: { label: Prix } }\n");
  project.write(CARD_FILE, CARDS);
  project.write(LAYOUT_FILE, LAYOUT);
  project.write("assets-src/pond/art/day.svg", halves("gold", "gold"));
  project.write("assets-src/pond/art/night.svg", halves("navy", "navy"));
  project.write("assets-src/pond/symbols/drop.svg", halves("teal", "teal"));
  project.run("check");
  await project.watch();
  pond.page = await openPage(pond.browser, pond.complaints);
});

afterEach(async () => {
  await pond.page.close();
  await pond.project.remove();
  assert.deepEqual(pond.complaints.splice(0), []);
});
