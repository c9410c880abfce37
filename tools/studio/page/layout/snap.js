// Drawing a dragged box to the lines that a designer would line it up with.

import { centerOf } from "../edit/geometry.js";

/** @import { Element, Outline } from "../edit/types.js" */

/**
 * The lines across and down the card: its edges and centre, its bleed, its safe zone, and the edges
 * and centres of the upright elements that do not move with this one.
 * @param {Outline} outline @param {Element} dragged
 * @returns {number[][]} The places of those that stand upright, and of those that lie flat.
 */
export function snapLines({ size, bleed, safe, elements }, dragged) {
  /** @param {Element} element @returns {boolean} */
  const movesWithIt = (element) =>
    element === dragged || (element.parent !== null && movesWithIt(elements[element.parent]));
  const others = elements.filter(
    (one) => one.isDrawn && !movesWithIt(one) && (one.rotate + one.containerRotate) % 180 === 0,
  );
  return size.map((side, axis) => {
    const ofCard = [0, -bleed, safe ?? 0].flatMap((inset) => [inset, side - inset]);
    const ofOthers = others.flatMap((other) => {
      const { x, y } = centerOf(other, other.box);
      return [-0.5, 0, 0.5].map((share) => [x, y][axis] + share * other.box[2 + axis]);
    });
    return [side / 2, ...ofCard, ...ofOthers];
  });
}

/**
 * The least shift that puts one of some places on a line.
 * @param {number[]} places @param {number[]} lines @param {number} reach
 * @returns {{shift: number, line: number} | undefined} Nothing, if no line is within reach.
 */
export function nearestLine(places, lines, reach) {
  const pairs = lines.flatMap((line) => places.map((place) => ({ shift: line - place, line })));
  return pairs
    .filter(({ shift }) => Math.abs(shift) <= reach)
    .sort((a, b) => Math.abs(a.shift) - Math.abs(b.shift))[0];
}
