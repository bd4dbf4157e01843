import { expect, test } from "vitest";
import { sum } from "../../src/core/arrays";
import { Random } from "../../src/core/random";
import { emptyStepRows } from "../../src/kernel/contract/boosting";
import { shapleyValues } from "../../src/kernel/shapley";
import { selectKernel } from "../../src/kernel/training";
import { shapleyRoundsOf } from "../../src/models/blend/shapley-rounds";
import { bruteForceShapley, expectedValue } from "../inspect/shapley";

/** With `isChain`, each cut divides the last box, so that one path meets every player. */
function randomCase(seed, { sizes, axisCount, rowCount, isChain = false }) {
  const random = new Random(seed);
  const places = sizes.flatMap((size) => [...Array(size).keys()]);
  const part = {
    outputs: 1,
    unit: 0.01,
    starts: Int32Array.from([0, ...sizes.map((_, at) => sum(sizes.slice(0, at + 1)))]),
    axes: Int32Array.from(places, (box) => (isChain ? box % axisCount : random.below(axisCount))),
    parents: Uint8Array.from(places, (box) => (isChain ? Math.max(0, box - 1) : random.below(box))),
    edges: Uint8Array.from(places, () => random.below(isChain ? 16 : 256)),
    covers: Uint8Array.from(places, () => random.below(256)),
    values: Int8Array.from(places, () => random.below(256) - 128),
  };
  const rows = emptyStepRows(rowCount, axisCount);
  rows.steps.set(rows.steps.map(() => random.below(256)));
  const stepsOf = (row) =>
    Array.from({ length: axisCount }, (_, axis) => rows.steps[axis * rows.stride + row]);
  return { part, rows, stepsOf };
}

function valuesOnBoth({ part, rows }, players) {
  const { rounds, baseline } = shapleyRoundsOf(part, players, [1]);
  const [values, twin] = ["wasm", "js"].map((backend) => shapleyValues(selectKernel(backend), rounds, rows));
  expect(values).toEqual(twin);
  return {
    baseline,
    ofRow: (row) => [...values.subarray(row * rounds.playerCount, (row + 1) * rounds.playerCount)],
  };
}

test.each([1, 2, 3])("the values equal those of brute force, seed %i", (seed) => {
  const players = [0, 1, 1, 2, 3, 4, 5, 6];
  const given = randomCase(seed, { sizes: [1, 2, 9, 30, 64], axisCount: 8, rowCount: 300 });
  const { baseline, ofRow } = valuesOnBoth(given, players);
  expect(baseline).toBeCloseTo(
    expectedValue(given.part, [], () => false),
    10,
  );
  for (const row of [0, 17, 299]) {
    const exact = bruteForceShapley(7, (known) =>
      expectedValue(given.part, given.stepsOf(row), (axis) => known(players[axis])),
    );
    expect(ofRow(row)).toEqual(exact.map((value) => expect.closeTo(value, 10)));
  }
});

test("the values add up on the longest path that a round can have", () => {
  const given = randomCase(4, { sizes: [64], axisCount: 64, rowCount: 70, isChain: true });
  const { baseline, ofRow } = valuesOnBoth(given, [...Array(64).keys()]);
  for (let row = 0; row < 70; row++)
    expect(baseline + sum(ofRow(row))).toBeCloseTo(
      expectedValue(given.part, given.stepsOf(row), () => true),
      10,
    );
});
