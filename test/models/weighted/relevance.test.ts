import { expect, test } from "vitest";
import { sequence, sum } from "../../../src/core/arrays";
import { Random } from "../../../src/core/random";
import { pointsOf } from "../../../src/kernel/contract/samples";
import { residualsOf, Screening, testBins } from "../../../src/models/weighted/relevance";
import { finish } from "../../../src/workers/steps";

const ROWS = 1000;
const random = new Random(2);
const labels = sequence(ROWS).map(() => random.below(2));
const validation = { rows: sequence(ROWS), labels, classFactors: Float64Array.of(1, 1) };

/** `stepOf(row, column)` gives each cell's step on the grid. */
function screen(width, stepOf) {
  const cells = new Float32Array(ROWS * width).map(
    (_, cell) => stepOf(cell % ROWS, Math.floor(cell / ROWS)) / 256,
  );
  const columns = new Array(width).fill({ kind: "number" });
  return finish(Screening.of({ columns, samples: pointsOf(cells, ROWS), labels, classCount: 2 }, validation));
}

test("the statistic of a 2 by 2 table is Pearson's", () => {
  // 30, 20 against 10, 40 has a χ² of 50/3, with one degree of freedom.
  const small = {
    labels: sequence(100).map((row) => Number(row % 50 >= (row < 50 ? 30 : 10))),
    classFactors: [1, 1],
  };
  const bins = sequence(100).map((row) => Number(row >= 50));
  expect(testBins(bins, 2, residualsOf(small, null)).effect).toBeCloseTo((50 / 3 - 1) / 100, 9);
});

test("z is standard normal on noise", () => {
  const residuals = residualsOf(validation, null);
  const scores = Array.from(
    { length: 500 },
    () =>
      testBins(
        labels.map(() => random.below(6)),
        6,
        residuals,
      ).z,
  );
  expect(Math.abs(sum(scores) / 500)).toBeLessThan(0.15);
  expect(Math.abs(sum(scores.map((z) => z * z)) / 500 - 1)).toBeLessThan(0.2);
});

test("noise columns are all drawn equally", () => {
  const screening = screen(20, () => random.below(256));
  expect(screening.hasSignal).toBe(false);
  expect(new Set(screening.relevance(0.25).chances)).toEqual(new Set([1]));
});

test("among much noise, the columns that matter take most of the draws", () => {
  const screening = screen(100, (row, column) => random.below(200) + (column < 2 ? 50 * labels[row] : 0));
  const { chances, mostFeatures } = screening.relevance(0.05);
  expect([screening.isSparse, mostFeatures]).toEqual([true, 4]);
  expect((chances[0] + chances[1]) / sum(chances)).toBeGreaterThan(0.85);
});

test("a column that only explains the errors of a prediction is found on a retest", () => {
  const isWrong = labels.map((label) => Number(label === 1 && random.next() < 0.3));
  const hidden = labels.map((label, row) => (label === 1 ? isWrong[row] : Number(random.next() < 0.3)));
  const screening = screen(
    3,
    (row, column) => random.below(100) + 100 * [labels[row], hidden[row], 0][column],
  );
  const shareOf = (column) => screening.relevance(0).chances[column] / sum(screening.relevance(0).chances);
  expect(shareOf(1)).toBeLessThan(0.05);
  const answers = Array.from(labels, (label, row) => (label === 1 && !isWrong[row] ? [0, 1] : [1, 0]));
  finish(screening.retest(Float64Array.from(answers.flat())));
  expect(shareOf(1)).toBeGreaterThan(0.3);
  expect(shareOf(2)).toBeLessThan(0.05);
});
