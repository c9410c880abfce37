// A card's picture, which stays on screen until the next one is ready.

export class Picture {
  /** @type {HTMLImageElement | null} */
  #shown = null;
  /** @type {HTMLImageElement | null} */
  #loading = null;
  #url = "";
  #settled = Promise.resolve(false);

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.frame = frame;
  }

  /** Gives whether the picture came to be shown. @param {string} url */
  show(url, description = "") {
    if (url !== this.#url) {
      this.cancel();
      this.#url = url;
      this.#settled = this.#load(url, description);
    }
    return this.#settled;
  }

  /** Gives up a request that is still on its way. */
  cancel() {
    if (!this.#loading) return;
    this.#loading.removeAttribute("src");
    this.#loading = null;
    this.#url = "";
  }

  clear() {
    this.cancel();
    this.#shown?.remove();
    this.#shown = null;
    this.#url = "";
  }

  /** @param {string} url @param {string} alt */
  async #load(url, alt) {
    const image = Object.assign(new Image(), { alt, draggable: false, src: url });
    this.#loading = image;
    // Decoding also fails when the browser is short of room, and the picture is good then.
    await image.decode().catch(() => {});
    if (this.#loading !== image) return false;
    this.#loading = null;
    if (!image.naturalWidth) {
      this.#url = "";
      return false;
    }
    this.#shown?.remove();
    this.frame.prepend((this.#shown = image));
    return true;
  }
}
