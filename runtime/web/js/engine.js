// One instance of the WebAssembly module. `src/lib.rs` is the other side of this.

import { CardpressError } from "./error.js";
import { files } from "./source.js";

/** @typedef {{ file: number, index: number, offset: number, length: number }} WantedChunk */
/** @typedef {{ value?: any, wanted?: WantedChunk[] }} Answer */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} request_buffer
 * @property {(length: number) => number} payload_buffer
 * @property {() => number} run_request
 * @property {() => number} answer_address
 * @property {() => number} pixels_address
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

async function compile() {
  const url = new URL("./cardpress.wasm", import.meta.url);
  try {
    if (url.protocol === "file:" && files)
      return await WebAssembly.compile(await files.readFile(url));
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    compiled = null;
    throw new CardpressError("download", `cannot load ${url.href}: ${cause}`, { cause });
  }
}

export class Engine {
  #exports;

  /** @param {Exports} exports */
  constructor(exports) {
    this.#exports = exports;
  }

  static async start() {
    const instance = await WebAssembly.instantiate(await (compiled ??= compile()));
    return new Engine(/** @type {Exports} */ (/** @type {unknown} */ (instance.exports)));
  }

  /**
   * @param {unknown} request
   * @param {{ language?: string, payload?: Uint8Array }} [extras]
   * @returns {Answer}
   */
  ask(request, { language, payload } = {}) {
    const exports = this.#exports;
    const text = encoder.encode(JSON.stringify({ language, request }));
    this.#bytes(exports.request_buffer(text.length), text.length).set(text);
    if (payload) this.#bytes(exports.payload_buffer(payload.length), payload.length).set(payload);
    const length = exports.run_request();
    const answer = JSON.parse(decoder.decode(this.#bytes(exports.answer_address(), length)));
    if (answer.error) throw new CardpressError(answer.error.code, answer.error.message);
    return answer;
  }

  /**
   * The last picture, where it lies. The next request overwrites it.
   * @param {{ width: number, height: number }} size
   * @returns {import("./types.js").Picture}
   */
  picture({ width, height }) {
    const { memory, pixels_address } = this.#exports;
    const data = new Uint8ClampedArray(memory.buffer, pixels_address() >>> 0, width * height * 4);
    return { data, width, height };
  }

  /**
   * The memory moves as it grows, so no view of it is kept. An address past 2 GiB arrives negative.
   * @param {number} address
   * @param {number} length
   */
  #bytes(address, length) {
    return new Uint8Array(this.#exports.memory.buffer, address >>> 0, length);
  }
}
