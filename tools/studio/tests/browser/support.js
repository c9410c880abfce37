// A project in a temporary folder, `cardpress watch` running in it, and Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

const repository = fileURLToPath(new URL("../../../..", import.meta.url));
const command = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/cardpress");

export class Project {
  root = mkdtempSync(join(tmpdir(), "cardpress-"));
  url = "";
  #watch = null;

  run(...args) {
    execFileSync(command, ["-C", this.root, ...args], { stdio: "pipe" });
  }

  read(path) {
    return readFileSync(join(this.root, path), "utf8");
  }

  write(path, text) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), text);
  }

  replace(path, from, to) {
    if (!this.read(path).includes(from)) throw new Error(`${path} does not hold ${from}`);
    this.write(path, this.read(path).replace(from, to));
  }

  /** Starts on any free port, and again on the same one. */
  async watch() {
    const port = this.url ? new URL(this.url).port : "0";
    const stdio = ["ignore", "pipe", "ignore"];
    this.#watch = spawn(command, ["-C", this.root, "watch", "--port", port], { stdio });
    const lines = createInterface(this.#watch.stdout);
    const [line] = await Promise.race([once(lines, "line"), once(lines, "close")]);
    if (!line) throw new Error("watch ended before it gave an address");
    this.url = line.replace("studio: ", "");
  }

  async stop() {
    if (this.#watch?.kill()) await once(this.#watch, "exit");
    this.#watch = null;
  }

  async remove() {
    await this.stop();
    rmSync(this.root, { recursive: true, force: true });
  }
}

export const launch = () =>
  puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium has no sandbox as root, which CI is.
    args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    defaultViewport: { width: 1280, height: 800 },
  });

/** A tab whose script errors and breaches of the security policy go into `complaints`. */
export async function openPage(browser, complaints) {
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => /Security Policy/.test(line.text()) && complaints.push(line.text()));
  return page;
}
