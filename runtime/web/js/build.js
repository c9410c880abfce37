// One build of a game: its blob and patches as they were when their tables were read.

import { Engine } from "./engine.js";
import { CardpressError } from "./error.js";

/** @import { WantedChunk } from "./engine.js" */
/** @import { Source } from "./source.js" */

/** The first read of a file is this long, which holds the directory of any blob. */
const START_LENGTH = 1 << 16;
/** A file's first bytes hold a checksum of all of it. */
const HEADER_LENGTH = 32;
/** Chunks that lie closer than this are fetched together, as a request costs more than the gap. */
const SMALL_GAP = 1 << 12;

/**
 * @typedef {object} OpenFile
 * @property {Source} source
 * @property {Uint8Array} header
 * @property {Source} pixels The file itself, or the pack of a live blob.
 */

export class Build {
  /** How many bytes of pixels it has fetched, and holds. */
  fetchedBytes = 0;
  /** @type {OpenFile[]} */
  #files = [];
  /**
   * Each chunk that has been fetched or is on its way, so that cards which share one fetch it once.
   * @type {Map<string, Promise<void>>}
   */
  #fetches = new Map();

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /**
   * @param {Source[]} sources The blob, and then its patches.
   * @param {number} [cacheBytes]
   */
  static async open(sources, cacheBytes) {
    const starts = sources.map((source) => source.read(0, START_LENGTH));
    const [engine, ...read] = await Promise.all([Engine.start(), ...starts]);
    if (cacheBytes !== undefined) engine.ask({ setCacheBytes: cacheBytes });
    const build = new Build(engine);
    for (const [index, source] of sources.entries()) await build.#add(source, read[index]);
    return build;
  }

  /**
   * @param {Source} source
   * @param {Uint8Array} start
   */
  async #add(source, start) {
    const header = start.slice(0, HEADER_LENGTH);
    try {
      const lengths = this.engine.ask("lengths", { payload: start }).value;
      const [rest, lastByte] = await Promise.all([
        source.read(start.length, Math.max(0, lengths.tables - start.length)),
        source.read(lengths.file - 1, 1),
      ]);
      if (lastByte.length === 0)
        throw new CardpressError("bad-blob", "the file is cut short; copy or build it again");
      const tables = new Uint8Array(start.length + rest.length);
      tables.set(start);
      tables.set(rest, start.length);
      const pack = this.engine.ask("addFile", { payload: tables }).value;
      this.#files.push({ source, header, pixels: pack ? source.sibling(pack) : source });
    } catch (error) {
      source.forget();
      if (!(error instanceof CardpressError) || error.code === "download") throw error;
      if (await hasChanged({ source, header })) {
        throw new CardpressError("changed", `${source.name} changed as it was read; open it again`);
      }
      throw new CardpressError(error.code, `${source.name}: ${error.message}`);
    }
  }

  /** Two builds with the same id have the same files. */
  get id() {
    return this.#files.map((file) => file.header).join();
  }

  /** Whether any of its files has been replaced. */
  async isStale() {
    return (await Promise.all(this.#files.map(hasChanged))).includes(true);
  }

  /**
   * Fetches chunks that a draw wants, and gives them to the engine, which checks their hashes.
   * @param {WantedChunk[]} wanted
   */
  async fetch(wanted) {
    const fresh = wanted.filter((chunk) => !this.#fetches.has(keyOf(chunk)));
    for (const run of runsOf(fresh)) {
      const fetched = this.#fetchRun(run).catch((error) => {
        for (const chunk of run) this.#fetches.delete(keyOf(chunk));
        throw error;
      });
      for (const chunk of run) this.#fetches.set(keyOf(chunk), fetched);
    }
    const fetches = wanted.map((chunk) => this.#fetches.get(keyOf(chunk)));
    // A failure is told only when all have ended, so that a retry meets none that is left over.
    await Promise.allSettled(fetches);
    await Promise.all(fetches);
  }

  /** @param {WantedChunk[]} run Chunks of one file, in order, with only small gaps between them. */
  async #fetchRun(run) {
    const file = this.#files[run[0].file];
    const { pixels } = file;
    const start = run[0].offset;
    const bytes = await pixels.read(start, Math.max(...run.map(endOf)) - start);
    for (const chunk of run) {
      const payload = bytes.subarray(chunk.offset - start, endOf(chunk) - start);
      try {
        this.engine.ask({ addChunk: { file: chunk.file, index: chunk.index } }, { payload });
      } catch (cause) {
        pixels.forget();
        if (await hasChanged(file)) {
          const message = `${file.source.name} has changed; call refresh(), and draw again`;
          throw new CardpressError("changed", message, { cause });
        }
        const message = `part of ${pixels.name} came damaged; if it does again, copy the file again`;
        throw new CardpressError("download", message, { cause });
      }
      this.fetchedBytes += chunk.length;
    }
  }
}

/**
 * Whether a file now starts in another way. If so, what is kept of the old one is dropped.
 * @param {{ source: Source, header: Uint8Array }} file
 */
async function hasChanged({ source, header }) {
  const now = await source.peek(HEADER_LENGTH);
  const differs = header.some((byte, index) => byte !== now[index]);
  if (differs) source.forget();
  return differs;
}

/** @param {WantedChunk} chunk */
const keyOf = (chunk) => `${chunk.file}/${chunk.index}`;

/** @param {WantedChunk} chunk */
const endOf = (chunk) => chunk.offset + chunk.length;

/**
 * Groups the chunks that one request can fetch.
 * @param {WantedChunk[]} chunks
 */
function runsOf(chunks) {
  /** @type {WantedChunk[][]} */
  const runs = [];
  for (const chunk of chunks.toSorted((a, b) => a.file - b.file || a.offset - b.offset)) {
    const last = runs.at(-1)?.at(-1);
    if (last?.file === chunk.file && chunk.offset - endOf(last) < SMALL_GAP)
      runs.at(-1)?.push(chunk);
    else runs.push([chunk]);
  }
  return runs;
}
