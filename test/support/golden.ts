import { readFileSync } from "node:fs";
import { expect } from "vitest";

/** Values in the golden files are multiples of this. */
const UNIT = 2 ** -20;

export function readJson(name) {
  return JSON.parse(readFileSync(new URL(`../golden/${name}.json`, import.meta.url), "utf8"));
}

export function goldenCases(name) {
  return readJson(name).map((goldenCase) => {
    const { train, test } = readJson(`data/${goldenCase.data}`);
    const part = ({ x, y }) => ({
      X: x.map((row) => row.map((cell) => (cell === null ? null : cell * UNIT))),
      y,
    });
    return { ...goldenCase, train: part(train), test: part(test) };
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
