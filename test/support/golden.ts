import { readFileSync } from "node:fs";
import { expect } from "vitest";

/** Values in the golden files are multiples of this. */
export const UNIT = 2 ** -20;

export function readJson(name) {
  return JSON.parse(readFileSync(new URL(`../golden/${name}.json`, import.meta.url), "utf8"));
}

/** The golden files write an unlabelled row as −1. */
export function asLabel(label) {
  return label === -1 ? null : label;
}

export function goldenCases(name) {
  return readJson(name).map((goldenCase) => {
    const { train, test, validation } = readJson(`data/${goldenCase.data}`);
    const scaled = (rows) => rows.map((row) => row.map((cell) => (cell === null ? null : cell * UNIT)));
    const part = ({ x, lower, upper, y }) => ({
      X: x ? scaled(x) : { lower: scaled(lower), upper: scaled(upper) },
      y: y.map(asLabel),
    });
    return {
      ...goldenCase,
      train: part(train),
      test: part(test),
      validation: validation && part(validation),
    };
  });
}

export function expectInUnits(actual, expected, tolerance) {
  const flat = expected.flat();
  expect(actual.length).toBe(flat.length);
  const wrong = flat.findIndex((value, at) =>
    value === null ? !Number.isNaN(actual[at]) : !(Math.abs(actual[at] / UNIT - value) <= tolerance),
  );
  expect(wrong, `found ${actual[wrong] / UNIT}, expected ${flat[wrong]}`).toBe(-1);
}
