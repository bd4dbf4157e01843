// Generated sets of points in the unit square.

import { gaussian } from "../../../bench/support/generated";
import { Random } from "../../../src/core/random";

export interface Point {
  readonly x: number;
  readonly y: number;
  readonly label: number;
}

const POINTS = 420;
const MARGIN = 0.02;
const TURN = 2 * Math.PI;

/** `place` gives the offset from the centre for a class, at a place from 0 to 1 along its curve. */
function shape(
  classes: number,
  noise: number,
  place: (label: number, along: number, random: Random) => number[],
) {
  return (): Point[] => {
    const random = new Random(1);
    return Array.from({ length: POINTS }, (_, index) => {
      const label = index % classes;
      const [x, y] = place(label, random.next(), random).map(
        (offset) => 0.5 + offset + noise * gaussian(random),
      );
      return { x, y, label };
    }).filter(({ x, y }) => Math.min(x, y) > MARGIN && Math.max(x, y) < 1 - MARGIN);
  };
}

const polar = (radius: number, angle: number) => [radius * Math.cos(angle), radius * Math.sin(angle)];

export const SHAPES: Record<string, () => Point[]> = {
  Spirals: shape(3, 0.02, (label, along) =>
    polar(0.04 + 0.42 * along ** 0.7, TURN * (label / 3 + 0.75 * along ** 0.7)),
  ),
  Moons: shape(2, 0.035, (label, along) => {
    const [x, y] = polar(label ? -0.27 : 0.27, Math.PI * along);
    return label ? [x + 0.135, 1.3 * y + 0.08] : [x - 0.135, 1.3 * y - 0.08];
  }),
  Rings: shape(3, 0.024, (label, along) => polar(0.08 + 0.17 * label, TURN * along)),
  Clouds: shape(4, 0.1, (label) => polar(0.26, TURN * (label / 4 + 0.08))),
  Checkers: shape(2, 0, (label, along, random) => {
    const row = random.below(4);
    const column = 2 * random.below(2) + ((row + label) % 2);
    return [(column + along) / 4 - 0.5, (row + random.next()) / 4 - 0.5];
  }),
  Empty: () => [],
};
