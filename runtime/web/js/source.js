// Reading ranges of a file, which may be on a web server, on a disk or in memory.

import { CardpressError } from "./error.js";

/**
 * Gives up to `length` bytes from `offset`, and fewer only where the file ends.
 * @typedef {(offset: number, length: number) => Promise<Uint8Array>} ReadRange
 */

/**
 * @typedef {object} Source
 * @property {string} name What errors call it.
 * @property {ReadRange} read
 * @property {(length: number) => Promise<Uint8Array>} peek The first bytes of the file as it is now.
 * @property {() => void} forget Drops whatever is kept of the file, as it may have changed.
 * @property {(name: string) => Source} sibling Another file of the same folder.
 */

/** Node's file system. Asking for it in this way keeps a bundler from trying to include it. */
export const files = /** @type {any} */ (globalThis).process?.getBuiltinModule?.(
  "node:fs/promises",
);

/**
 * @param {import("./types.js").BlobInput} location
 * @param {typeof fetch} [download]
 * @returns {Source}
 */
export function sourceOf(location, download = (...request) => fetch(...request)) {
  if (location instanceof ArrayBuffer) return memorySource(new Uint8Array(location));
  if (ArrayBuffer.isView(location)) {
    return memorySource(new Uint8Array(location.buffer, location.byteOffset, location.byteLength));
  }
  if (typeof location !== "string" && !(location instanceof URL)) {
    throw new CardpressError("bad-argument", "give a blob's address, its path or its bytes");
  }
  if (files && !/^(https?|blob|data):/i.test(String(location))) {
    const { pathToFileURL } = /** @type {any} */ (globalThis).process.getBuiltinModule("node:url");
    const isUrl = /^file:/i.test(String(location));
    return diskSource(isUrl ? new URL(location) : pathToFileURL(location));
  }
  return webSource(
    new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href),
    download,
  );
}

/**
 * @param {Uint8Array} bytes
 * @returns {Source}
 */
function memorySource(bytes) {
  return {
    name: "the blob",
    read: async (offset, length) => bytes.subarray(offset, offset + length),
    peek: async (length) => bytes.subarray(0, length),
    forget() {},
    sibling() {
      throw new CardpressError("bad-blob", "a live blob opens only by its address or its path");
    },
  };
}

/**
 * @param {URL} url
 * @returns {Source}
 */
function diskSource(url) {
  /** @type {ReadRange} */
  async function read(offset, length) {
    const file = await files.open(url);
    try {
      const bytes = new Uint8Array(
        Math.max(0, Math.min(length, (await file.stat()).size - offset)),
      );
      const { bytesRead } = await file.read(bytes, 0, bytes.length, offset);
      return bytes.subarray(0, bytesRead);
    } finally {
      await file.close();
    }
  }
  return {
    name: url.href,
    read: (offset, length) => read(offset, length).catch(failed(url)),
    peek: (length) => read(0, length).catch(failed(url)),
    forget() {},
    sibling: (name) => diskSource(new URL(encodeURIComponent(name), url)),
  };
}

/**
 * @param {URL} url
 * @param {typeof fetch} download
 * @returns {Source}
 */
function webSource(url, download) {
  /**
   * All of the file, if the host has ignored a range.
   * @type {Promise<ArrayBuffer> | null}
   */
  let whole = null;
  /** @type {RequestCache} */
  let cache = "no-cache";

  /** @type {ReadRange} */
  async function read(offset, length) {
    if (length === 0) return new Uint8Array();
    if (!whole) {
      const headers = { Range: `bytes=${offset}-${offset + length - 1}` };
      const response = await download(url, { headers, cache });
      if (response.status === 206) return partOf(response, offset, length);
      if (response.status !== 200 || whole) await response.body?.cancel();
      // The file ends before the range starts.
      if (response.status === 416) return new Uint8Array();
      if (response.status !== 200) throw new Error(`the host answered ${response.status}`);
      whole ??= response.arrayBuffer();
    }
    const kept = whole;
    try {
      return new Uint8Array(await kept).subarray(offset, offset + length);
    } catch (error) {
      if (whole === kept) whole = null;
      throw error;
    }
  }

  /**
   * A host that ignores the range is cut off as soon as it has sent enough.
   * @param {number} length
   */
  async function peek(length) {
    const headers = { Range: `bytes=0-${length - 1}` };
    const response = await download(url, { headers, cache: "no-store" });
    const reader = response.body?.getReader();
    const start = [];
    while (response.ok && reader && start.length < length) {
      const { value } = await reader.read();
      if (!value) break;
      start.push(...value.subarray(0, length - start.length));
    }
    await reader?.cancel();
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    return Uint8Array.from(start);
  }

  return {
    name: url.href,
    read: (offset, length) => read(offset, length).catch(failed(url)),
    peek: (length) => peek(length).catch(failed(url)),
    forget() {
      whole = null;
      cache = "no-store";
    },
    sibling: (name) => webSource(new URL(encodeURIComponent(name), url), download),
  };
}

/**
 * The body of an answer to a range. Another origin may hide the file's length, and then only the
 * checksums can tell that bytes are missing.
 * @param {Response} response
 * @param {number} offset
 * @param {number} length
 */
async function partOf(response, offset, length) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const fileLength = Number(response.headers.get("Content-Range")?.split("/")[1]);
  if (bytes.length < Math.min(length, fileLength - offset))
    throw new Error("the host sent too little");
  return bytes;
}

/**
 * @param {URL} url
 * @returns {(cause: Error) => never}
 */
function failed(url) {
  return (cause) => {
    throw new CardpressError("download", `cannot read ${url.href}: ${cause.message}`, { cause });
  };
}
