// The cards that fit worst in the picked element, drawn again as it is dragged.

import * as api from "../api.js";
import { byId, make, refill } from "../dom.js";
import { pending } from "../edit/pending.js";
import { Previewer } from "../edit/preview.js";
import { session } from "../edit/session.js";
import { chosen } from "../look.js";
import { Picture } from "../picture.js";
import { view } from "../view.js";

/** @import { CaseId, Fit } from "../edit/types.js" */

const TILES = 6;
/** Matches the height of a picture in #strip. */
const HEIGHT = 132;

export class Strip {
  #tiles = Array.from({ length: TILES }, (_, index) => {
    const [frame, caption] = [make("div", { className: "picture" }), make("span")];
    return {
      button: make("button", { id: `fit-${index}` }, frame, caption),
      frame,
      caption,
      picture: new Picture(frame),
    };
  });
  #previewer = new Previewer(({ preview, fits }) =>
    preview ? this.#draw(fits, preview) : undefined,
  );

  constructor() {
    refill(
      byId("strip-cards"),
      this.#tiles.map(({ button }) => button),
    );
  }

  /**
   * @param {Fit[] | null} fits The worst of the whole game, as it was last built.
   * @param {CaseId[]} texts The texts that they are the worst in.
   */
  show(fits, texts) {
    const { style } = chosen(session.game?.built);
    const cards = fits?.map(({ id }) => id).sort() ?? [];
    this.#previewer.want(
      cards.length ? { changes: pending.drawable(), cards, texts, style } : null,
    );
    if (fits && !cards.length) this.#draw([], 0);
  }

  /** @param {Fit[]} fits @param {number} preview */
  #draw(fits, preview) {
    const built = session.game?.built;
    const [width, height] = built?.size ?? [1, 1];
    const pixels = Math.min(
      Math.round(((HEIGHT * width) / height) * devicePixelRatio),
      built?.maxWidth ?? 1,
    );
    const look = { lang: session.lang, style: chosen(built).style, finish: "none", preview };
    const drawn = this.#tiles.map(({ button, frame, caption, picture }, index) => {
      const fit = fits[index];
      button.hidden = !fit;
      if (!fit) return undefined;
      const percent = `${Math.round(fit.scale * 100)}%`;
      caption.textContent = fit.isTooSmall ? `${percent} · too small` : percent;
      button.dataset.level = fit.isTooSmall ? "error" : fit.scale < 0.995 ? "warning" : "live";
      button.title =
        button.ariaLabel = `Card ${fit.id}: its text is at ${percent} of its full size`;
      button.onclick = () =>
        view.set({ card: String(fit.id), face: fit.side ? String(fit.side) : null });
      frame.style.aspectRatio = `${width} / ${height}`;
      return picture.show(
        api.pictureUrl(
          session.name,
          { id: fit.id, side: fit.side, stamp: "", art: 0 },
          pixels,
          look,
        ),
      );
    });
    return Promise.all(drawn);
  }
}
