// A game's files, and the build that was last read from them. All its languages share one.

import { Build } from "./build.js";

/** @import { Source } from "./source.js" */
/** @import { Picture } from "./types.js" */

/** Past this many bytes of fetched pixels, a game starts afresh, so a long scroll stays in bounds. */
const MAX_FETCHED_BYTES = 256 << 20;

export class Library {
  /** @type {Promise<void> | null} */
  #reopening = null;

  /**
   * @param {Source[]} sources
   * @param {Build} build
   * @param {number} [cacheBytes]
   */
  constructor(sources, build, cacheBytes) {
    this.cacheBytes = cacheBytes;
    this.sources = sources;
    this.build = build;
    /** It counts the rebuilds that have been taken up. */
    this.version = 0;
  }

  /**
   * @param {Source[]} sources The blob, and then its patches.
   * @param {number} [cacheBytes]
   */
  static async open(sources, cacheBytes) {
    return new Library(sources, await Build.open(sources, cacheBytes), cacheBytes);
  }

  /** Takes up the files as they are now, and says whether they had changed. */
  async refresh() {
    const { version } = this;
    if (await this.build.isStale()) await this.#reopen();
    return this.version !== version;
  }

  #reopen() {
    const opened = async () => {
      this.build = await Build.open(this.sources, this.cacheBytes);
      this.version++;
    };
    return (this.#reopening ??= opened().finally(() => (this.#reopening = null)));
  }

  /**
   * Draws, once all that the picture needs has been fetched.
   * @template T
   * @param {unknown} reading
   * @param {string | undefined} language
   * @param {(picture: Picture) => T} use It is lent the picture, which is gone when it returns.
   */
  async draw(reading, language, use) {
    if (this.build.fetchedBytes > MAX_FETCHED_BYTES) await this.#reopen();
    const { build } = this;
    for (;;) {
      const { value, wanted } = build.engine.ask({ read: reading }, { language });
      if (!wanted) return use(build.engine.picture(value));
      await build.fetch(wanted);
    }
  }
}
