// A game's files, and the build that was last read from them. All its languages share one.

import { Build } from "./build.js";

/** @import { Source } from "./source.js" */
/** @import { Picture } from "./types.js" */

/** Past this many bytes of fetched pixels, a game starts afresh, so a long scroll stays in bounds. */
const MAX_FETCHED_BYTES = 256 << 20;

export class Library {
  /** @type {Promise<void> | null} */
  #reopening = null;
  /** The build that the caller knows of. Starting afresh to save memory may take up a newer one. */
  #toldId;

  /**
   * @param {Source[]} sources
   * @param {Build} build
   * @param {number} [cacheBytes]
   */
  constructor(sources, build, cacheBytes) {
    this.cacheBytes = cacheBytes;
    this.sources = sources;
    this.build = build;
    this.#toldId = build.id;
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
    const known = this.#toldId;
    if (await this.build.isStale()) await this.#reopen();
    this.#toldId = this.build.id;
    return this.#toldId !== known;
  }

  #reopen() {
    const opened = async () => {
      this.build = await Build.open(this.sources, this.cacheBytes);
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
    for (;;) {
      // A refresh meanwhile makes this a draw of the new build, so no old picture comes late.
      const { build } = this;
      const { value, wanted } = build.engine.ask({ read: reading }, { language });
      if (!wanted) return use(build.engine.picture(value));
      await build.fetch(wanted).catch((error) => {
        if (build === this.build) throw error;
      });
    }
  }
}
