// A project in a temporary folder, `cardpress watch` running in it, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

/** Only a test that is failing waits this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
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

  has(path) {
    return existsSync(join(this.root, path));
  }

  delete(path) {
    rmSync(join(this.root, path));
  }

  /** Waits until a file has this text, and nothing else. */
  async holds(path, text) {
    const read = () => (this.has(path) ? this.read(path) : null);
    for (const end = Date.now() + PATIENCE_MS; read() !== text && Date.now() < end;)
      await pause(20);
    assert.equal(read(), text);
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
  async watch(...options) {
    const port = this.url ? new URL(this.url).port : "0";
    const stdio = ["ignore", "pipe", "ignore"];
    this.#watch = spawn(command, ["-C", this.root, "watch", "--port", port, ...options], { stdio });
    for await (const line of createInterface(this.#watch.stdout)) {
      if (!line.startsWith("studio: ")) continue;
      this.url = line.replace("studio: ", "");
      // Whatever it prints later is read and dropped, so that it never waits for room.
      return void setImmediate(() => this.#watch?.stdout.resume());
    }
    throw new Error("watch ended before it gave an address");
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
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => /Security Policy/.test(line.text()) && complaints.push(line.text()));
  return page;
}

/** What a designer does and sees. `current` gives the tab. */
export function designer(current) {
  const textOf = (selector, text) => {
    const element = document.querySelector(selector);
    return element?.checkVisibility() && element.textContent.includes(text);
  };
  const pixelsOf = (selector, old, same) => {
    const image = document.querySelector(`${selector} img`);
    if (!image) return false;
    const canvas = document.createElement("canvas");
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return (canvas.toDataURL() === old) === same && canvas.toDataURL();
  };
  const hasColor = ([across, down], color) => {
    const image = document.querySelector("#face img");
    if (!image) return false;
    const context = document.createElement("canvas").getContext("2d");
    context.drawImage(
      image,
      image.naturalWidth * across,
      image.naturalHeight * down,
      1,
      1,
      0,
      0,
      1,
      1,
    );
    context.fillStyle = color;
    context.fillRect(1, 0, 1, 1);
    const bytes = context.getImageData(0, 0, 2, 1).data;
    return [0, 1, 2].every((channel) => Math.abs(bytes[channel] - bytes[channel + 4]) < 16);
  };
  return {
    /** Waits until an element is on screen with this in its text. */
    sees: (selector, text) => current().waitForFunction(textOf, {}, selector, text),
    gone: (selector) => current().waitForSelector(selector, { hidden: true }),
    /** Waits for a picture whose pixels are not `old`, and gives them. */
    pixels: async (selector, old = "") =>
      (await current().waitForFunction(pixelsOf, {}, selector, old, false)).jsonValue(),
    /** Waits for a picture that has just these pixels. */
    samePixels: (selector, pixels) =>
      current().waitForFunction(pixelsOf, {}, selector, pixels, true),
    /** Waits until a point of the open card, in shares of its sides, has a colour. */
    seesColor: (point, color) => current().waitForFunction(hasColor, {}, point, color),
    holds: (selector, value) =>
      current().waitForFunction(
        (selector, value) => document.querySelector(selector)?.value === value,
        {},
        selector,
        value,
      ),
    async typeOver(selector, text) {
      await current().locator(selector).click();
      await current().$eval(selector, (box) => box.select());
      await current().keyboard.press("Backspace");
      await current().keyboard.type(text);
    },
    async chord(...keys) {
      for (const key of keys) await current().keyboard.down(key);
      for (const key of keys.toReversed()) await current().keyboard.up(key);
    },
    /** Drops a file onto an element, or pastes it. */
    give: (how, selector, name, text) =>
      current().$eval(
        selector,
        (element, how, name, text) => {
          const data = new DataTransfer();
          data.items.add(new File([text], name));
          const options = {
            bubbles: true,
            cancelable: true,
            dataTransfer: data,
            clipboardData: data,
          };
          element.dispatchEvent(
            how === "drop" ? new DragEvent(how, options) : new ClipboardEvent(how, options),
          );
        },
        how,
        name,
        text,
      ),
  };
}
