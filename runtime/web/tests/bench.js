// Times a redraw in Node beside the native one: `npm run bench -- BLOB`.

import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { open } from "../js/index.js";
import { built, web } from "./support.js";

const [CARDS, TURNS, ROUNDS] = [40, 5, 41];

const blob = resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
const cargo = [
  "build",
  "--quiet",
  "--release",
  "--package",
  "cardpress-web",
  "--example",
  "native",
];
execFileSync("cargo", cargo, { cwd: web, stdio: "inherit" });
const db = await open(blob);
const ids = db.search("order:id").slice(0, CARDS);
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

async function time(draw) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    for (const id of ids) await draw(id);
    times.push(((performance.now() - start) * 1000) / ids.length);
  }
  return median(times);
}

function timeNative(width) {
  const output = execFileSync(join(built, "release/examples/native"), [
    "time",
    blob,
    width,
    ROUNDS,
  ]);
  return median(output.toString().trim().split("\n").map(Number));
}

for (const width of [401, 813]) {
  const times = { native: [], draw: [], render: [] };
  for (let turn = 0; turn < TURNS; turn++) {
    times.native.push(timeNative(width));
    times.draw.push(await time((id) => db.draw(id, width, {}, () => {})));
    times.render.push(await time((id) => db.render(id, width)));
  }
  for (const [name, own] of Object.entries(times)) {
    const ratio = median(own) / median(times.native);
    console.log(
      `${width} px  ${name.padEnd(6)} ${median(own).toFixed(0).padStart(5)} us  ${ratio.toFixed(2)}x`,
    );
  }
}
