// The light on a finish, which follows the pointer or a slider.

import { byId, clamp } from "./dom.js";

/** A tilt is in hundredths of the light's round. */
const ROUND = 100;
/** How much of the round is crossed from left to right. The rest is from top to bottom. */
const ACROSS = 0.7;
const LEAN_DEGREES = 5;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Light {
  #slider = byId("light", HTMLInputElement);
  #face = byId("face");

  /** @param {() => boolean} follows Whether the pointer moves it now. @param {() => void} onMove */
  constructor(follows, onMove) {
    this.#slider.oninput = onMove;
    this.#face.addEventListener("pointerleave", () => this.#lean(0, 0));
    this.#face.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (calm.matches || !follows()) return;
      const { x, y, width, height } = this.#face.getBoundingClientRect();
      const [across, down] = [(clientX - x) / width, (clientY - y) / height];
      this.#lean(clamp(1 - 2 * down, -1, 1), clamp(2 * across - 1, -1, 1));
      const before = this.tilt;
      this.#slider.valueAsNumber = Math.round(ROUND * (across * ACROSS + down * (1 - ACROSS)));
      if (this.tilt !== before) onMove();
    });
  }

  get tilt() {
    return this.#slider.valueAsNumber % ROUND;
  }

  /** @param {number} x @param {number} y About each axis, from -1 to 1. */
  #lean(x, y) {
    this.#face.style.setProperty("--lean-x", `${x * LEAN_DEGREES}deg`);
    this.#face.style.setProperty("--lean-y", `${y * LEAN_DEGREES}deg`);
  }
}

/** Moves the light on or back, as the slider does. @param {number} hundredths */
export function nudgeLight(hundredths) {
  const slider = byId("light", HTMLInputElement);
  if (slider.disabled || !slider.offsetParent) return;
  slider.valueAsNumber = (slider.valueAsNumber + hundredths + ROUND) % ROUND;
  slider.dispatchEvent(new Event("input"));
}
