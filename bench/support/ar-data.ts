// The FH-DES paper's large generated set: two classes of two Gaussian clusters each, in 5 columns
// of which 2 are mixtures of the first 2 and 1 is noise. 1 % of the labels are drawn again.

import { sequence } from "../../src/core/arrays";
import { Random } from "../../src/core/random";
import { gaussian } from "./generated";

export const AR_COLUMNS = 5;

/** Row by row, min-max scaled. */
export function arData(rows: number, seed = 1): { data: Float64Array; y: Int32Array } {
  const random = new Random(seed);
  const matrix = () => Array.from({ length: 4 }, () => 2 * random.next() - 1);
  const [mixture, ...shapes] = Array.from({ length: 5 }, matrix);
  const corners = random.shuffle(sequence(4));
  const data = new Float64Array(rows * AR_COLUMNS);
  const y = new Int32Array(rows).map((_, row) => {
    const cluster = random.below(4);
    const [s, t] = [gaussian(random), gaussian(random)];
    const a = (corners[cluster] & 1 ? 1 : -1) + s * shapes[cluster][0] + t * shapes[cluster][2];
    const b = (corners[cluster] & 2 ? 1 : -1) + s * shapes[cluster][1] + t * shapes[cluster][3];
    data.set(
      [a, b, a * mixture[0] + b * mixture[2], a * mixture[1] + b * mixture[3], gaussian(random)],
      row * AR_COLUMNS,
    );
    return random.next() < 0.01 ? random.below(2) : cluster % 2;
  });
  for (let column = 0; column < AR_COLUMNS; column++) {
    const values = data.filter((_, cell) => cell % AR_COLUMNS === column).sort();
    for (let cell = column; cell < data.length; cell += AR_COLUMNS)
      data[cell] = (data[cell] - values[0]) / (values[rows - 1] - values[0]);
  }
  return { data, y };
}
