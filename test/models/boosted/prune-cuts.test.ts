import { expect, test } from "vitest";
import { pruneCuts } from "../../../src/models/boosted/prune-cuts";

/** One output, with each box's sums in the first of its four parts. */
const partsOf = (sums) => Float32Array.from(sums.flatMap((pair) => [...pair, 0, 0, 0, 0, 0, 0]));
const chain = () => ({
  axes: Int32Array.of(0, 5, 6, 7),
  parents: Uint8Array.of(0, 0, 0, 1),
  edges: Uint8Array.of(0, 50, 60, 70),
});

test("a cut between boxes that are alike is undone, and the later boxes move up", () => {
  const { cuts, numbers, sums } = pruneCuts(
    chain(),
    partsOf([
      [10, 50],
      [-40, 50],
      [11, 50],
      [40, 50],
    ]),
    1,
    5000,
  );
  expect(cuts).toEqual({
    axes: Int32Array.of(0, 5, 7),
    parents: Uint8Array.of(0, 0, 1),
    edges: Uint8Array.of(0, 50, 70),
  });
  expect([...numbers]).toEqual([0, 1, 0, 2]);
  expect([...sums]).toEqual([21, 100, -40, 50, 40, 50]);
});

test("a cut that gains nothing stays if one of its sides is cut again", () => {
  const { numbers } = pruneCuts(
    chain(),
    partsOf([
      [0, 50],
      [0, 50],
      [0, 50],
      [40, 50],
    ]),
    1,
    5000,
  );
  expect([...numbers]).toEqual([0, 1, 0, 2]);
});

test("two rows of each class are enough for a cut", () => {
  const cuts = { axes: Int32Array.of(0, 0), parents: Uint8Array.of(0, 0), edges: Uint8Array.of(0, 99) };
  expect([
    ...pruneCuts(
      cuts,
      partsOf([
        [0.5, 0.25],
        [-1, 0.5],
      ]),
      1,
      4,
    ).numbers,
  ]).toEqual([0, 1]);
});
