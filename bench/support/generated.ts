// The synthetic problems of Breiman's "Bias, variance, and arcing classifiers" (1996).

import { Random } from "../../src/core/random";
import type { Dataset } from "./dataset";

export function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
}

type Cell = (label: number, column: number, random: Random, mix: number) => number;

function generator(name: string, columns: number, classes: number, cell: Cell) {
  return (rows: number, seed = 1): Dataset<number> => {
    const random = new Random(seed);
    const y = Array.from({ length: rows }, () => random.below(classes));
    const X = y.map((label) => {
      const mix = random.next();
      return Array.from({ length: columns }, (_, column) => cell(label, column, random, mix));
    });
    return { name, X, y };
  };
}

export const twonorm = generator(
  "twonorm",
  20,
  2,
  (label, _, random) => gaussian(random) + (label ? 2 : -2) / 20 ** 0.5,
);

export const ringnorm = generator("ringnorm", 20, 2, (label, _, random) =>
  label ? gaussian(random) + 1 / 20 ** 0.5 : 2 * gaussian(random),
);

const WAVE_PEAKS = [6, 14, 10];

export const waveform = generator("waveform", 21, 3, (label, column, random, mix) => {
  const wave = (index: number) => Math.max(0, 6 - Math.abs(column - WAVE_PEAKS[index % 3]));
  return mix * wave(label) + (1 - mix) * wave(label + 1) + gaussian(random);
});
