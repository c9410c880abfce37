// A project, a static host for it, and the package as a user installs it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const web = fileURLToPath(new URL("..", import.meta.url));
export const built = resolve(web, "../..", process.env.CARGO_TARGET_DIR ?? "target");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** A temporary folder that is a Cardpress project, a Node project and a web site. */
export class Site {
  root = mkdtempSync(join(tmpdir(), "cardpress-web-"));
  url = "";
  /** What the host has sent, in bytes and in requests. */
  sent = { bytes: 0, requests: 0 };
  honoursRanges = true;
  /** It may answer a request in the host's place, and then gives true. */
  intercept = () => false;
  #server = createServer((request, response) => this.#answer(request, response));

  /** Packs the package, installs the tarball here, and starts the host. */
  async start() {
    const npm = (cwd, ...args) =>
      execFileSync("npm", args, { cwd, encoding: "utf8", stdio: "pipe" });
    const tarball = npm(web, "pack", "--silent", "--pack-destination", this.root).trim();
    this.write("package.json", `{ "private": true, "type": "module" }`);
    npm(this.root, "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
    cpSync(this.path("node_modules/cardpress"), this.path("site"), { recursive: true });
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}/`;
    return import(pathToFileURL(createRequire(this.path("main.js")).resolve("cardpress")));
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
    rmSync(this.root, { recursive: true, force: true });
  }

  path(path) {
    return join(this.root, path);
  }

  read(path) {
    return readFileSync(this.path(path));
  }

  write(path, bytes) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), bytes);
  }

  replace(path, from, to) {
    if (!this.read(path).includes(from)) throw new Error(`${path} does not hold ${from}`);
    this.write(path, this.read(path).toString().replace(from, to));
  }

  run(...args) {
    return execFileSync(join(built, "debug/cardpress"), args, {
      cwd: this.root,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  /** The pixels that Rust draws. `programs/native.rs` has the choices. */
  native(blob, id, width, ...choices) {
    const args = ["draw", blob, String(id), String(width), ...choices];
    return execFileSync(join(built, "debug/examples/native"), args, {
      cwd: this.root,
      maxBuffer: 1 << 28,
    });
  }

  #answer(request, response) {
    if (this.intercept(request, response)) return;
    const path = this.path(new URL(request.url, this.url).pathname.replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return response.writeHead(404).end();
    let body = readFileSync(path);
    const range = this.honoursRanges && /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? "");
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    if (range) {
      const [start, end] = [Number(range[1]), Math.min(Number(range[2]) + 1, body.length)];
      if (start >= body.length) return response.writeHead(416).end();
      headers["Content-Range"] = `bytes ${start}-${end - 1}/${body.length}`;
      body = body.subarray(start, end);
    }
    this.sent.bytes += body.length;
    this.sent.requests++;
    response.writeHead(range ? 206 : 200, headers).end(body);
  }
}

/** Whether a picture has these bytes. A failed comparison of buffers would print them all. */
export const hasBytes = ({ data }, bytes) => data.length > 0 && Buffer.from(data).equals(bytes);
