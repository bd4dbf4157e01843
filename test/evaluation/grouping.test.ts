import { vectorFromArray } from "apache-arrow";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import {
  BoostedHyperboxes,
  crossValidate,
  groupFolds,
  IolGfmm,
  stratifiedFolds,
  timeFolds,
  trainTestSplit,
} from "../../src/index";

const range = (count) => [...Array(count).keys()];
const sharedGroups = (groups, { train, test }) => {
  const trained = new Set(train.map((row) => groups[row]));
  return test.filter((row) => trained.has(groups[row]));
};

/** Rows of noise with labels of noise, each given `timesOf(row)` times. */
function copiedNoise(timesOf) {
  const random = new Random(1);
  const originals = range(300).map(() => ({
    cells: range(4).map(() => random.next()),
    label: random.below(2),
  }));
  const groups = range(300).flatMap((row) => Array(timesOf(row)).fill(row));
  return {
    groups,
    X: groups.map((row) => originals[row].cells),
    y: groups.map((row) => originals[row].label),
  };
}

describe("copies of a row", () => {
  test.each([() => 3, (row) => (row % 3 ? 1 : 6)])(
    "stay in one fold, so noise scores as noise %#",
    (timesOf) => {
      const { X, y, groups } = copiedNoise(timesOf);
      const result = crossValidate(new IolGfmm(), X, y);
      expect(result.folds.flatMap((fold) => sharedGroups(groups, fold))).toEqual([]);
      expect(result.accuracy.mean).toBeLessThan(0.6);
      expect(crossValidate(new IolGfmm(), X, y, { keepCopiesTogether: false }).accuracy.mean).toBeGreaterThan(
        0.8,
      );
      const { train, test } = trainTestSplit(X, y);
      expect(sharedGroups(groups, { train: train.rows, test: test.rows })).toEqual([]);
      expect(test.rows.length / y.length).toBeCloseTo(0.25, 1);
    },
  );

  test("are found beside an identifier, and beside a column that no model could read", () => {
    const { X, y, groups } = copiedNoise(() => 3);
    const records = X.map(([a, b], row) => ({ id: row, a, b, address: { row } }));
    const { train, test } = trainTestSplit(records, y);
    expect(sharedGroups(groups, { train: train.rows, test: test.rows })).toEqual([]);
  });

  test("are not the natural repeats of a table with few distinct rows", () => {
    const random = new Random(2);
    const X = range(600).map(() => range(3).map(() => random.below(2)));
    const y = X.map(([a, b, c]) => a ^ b ^ c);
    const result = crossValidate(new IolGfmm(), X, y);
    expect(result.folds.map(({ test }) => test)).toEqual(stratifiedFolds(y).map(({ test }) => test));
    expect(result.accuracy.mean).toBe(1);
    expect(trainTestSplit(X, y)).toEqual(trainTestSplit(X, y, { keepCopiesTogether: false }));
  });

  test("the labels of one case in a table of counts share a fold", () => {
    const X = range(40).map((row) => [row >> 1]);
    const y = range(40).map((row) => row % 2);
    const sampleWeight = range(40).map((row) => (row % 2 === Number(row >= 20) ? 90 : 10));
    const result = crossValidate(new BoostedHyperboxes(), X, y, { sampleWeight });
    expect(result.folds.flatMap((fold) => sharedGroups(X.flat(), fold))).toEqual([]);
    expect(result.accuracy.mean).toBeGreaterThan(0.8);
  });
});

describe("groups", () => {
  test.each(range(5))("folds test each row once, part no group, and share out a rare class %#", (seed) => {
    const random = new Random(seed);
    const groups = range(500).map(() => `g${Math.floor(120 * random.next() ** 1.5)}`);
    const y = groups.map(() => Number(random.next() < 0.1));
    const folds = groupFolds(groups, { y, seed });
    expect(folds.flatMap(({ test }) => test).sort((a, b) => a - b)).toEqual(range(500));
    expect(folds.flatMap((fold) => sharedGroups(groups, fold))).toEqual([]);
    const rare = folds.map(({ test }) => test.filter((row) => y[row]).length);
    expect(Math.max(...rare) - Math.min(...rare)).toBeLessThanOrEqual(2);
    for (const { test } of folds) expect(Math.abs(test.length - 100)).toBeLessThan(10);
    const X = groups.map(() => [random.next()]);
    expect(crossValidate(new IolGfmm(), X, y, { groups, seed }).folds).toMatchObject(folds);
    const { train, test } = trainTestSplit(X, y, { groups, seed });
    expect(sharedGroups(groups, { train: train.rows, test: test.rows })).toEqual([]);
    expect(Math.abs(test.rows.length - 125)).toBeLessThan(10);
  });

  test("equal dates are one group, and each repeat deals anew", () => {
    const days = range(40).map((row) => row >> 1);
    const folds = groupFolds(
      days.map((day) => new Date(day)),
      { folds: 2, repeats: 2 },
    );
    expect(folds).toEqual(groupFolds(days, { folds: 2, repeats: 2 }));
    expect(folds[2]).not.toEqual(folds[0]);
  });

  test.each([
    [() => groupFolds(["a", "a", "b"]), "folds is 5, with 2 groups"],
    [() => groupFolds(["a", null, "b"]), "groups row 1 is null"],
    [() => groupFolds([1, 2], { y: [0, 1, 0] }), "a group for each of the 3 rows"],
    [() => trainTestSplit([[1], [2]], [0, 0], { groups: [1, 1] }), "one group of each class"],
    [() => trainTestSplit([[1], [2]], [0, 0], { groups: [1, 2], keepCopiesTogether: true }), "give only one"],
  ])("refuses bad input %#", (call, message) => expect(call).toThrow(message));
});

describe("timeFolds", () => {
  test("tests on each period after the first, and trains on what came before the gap", () => {
    expect(timeFolds(7, { folds: 2 })).toEqual([
      { train: [0, 1, 2], test: [3, 4] },
      { train: [0, 1, 2, 3, 4], test: [5, 6] },
    ]);
    expect(timeFolds(7, { folds: 2, gap: 2 }).map(({ train }) => train)).toEqual([[0], [0, 1, 2]]);
  });

  test.each(range(10))("never parts the rows of one time, however uneven the times are %#", (seed) => {
    const random = new Random(seed);
    const times = range(80).map((row) => (row < 6 ? row : Math.floor(6 * random.next() ** (seed / 2))));
    const folds = timeFolds(80, { times: times.map((time) => new Date(time)) });
    expect(folds).toHaveLength(5);
    for (const { train, test } of folds) {
      const start = Math.min(...test.map((row) => times[row]));
      expect(test.length * train.length).toBeGreaterThan(0);
      expect(train.toSorted((a, b) => a - b)).toEqual(range(80).filter((row) => times[row] < start));
    }
  });

  test.each([
    [5, {}, "folds is 5, with 5 rows"],
    [0, {}, "folds is 5, with 0 rows"],
    [3, { times: [1, null, 2], folds: 1 }, "times row 1 is null"],
    [12, { gap: 2 }, "gap is 2"],
    [[1], {}, "rowCount is [1]"],
  ])("refuses %j with %j", (rows, options, message) =>
    expect(() => timeFolds(rows, options)).toThrow(message),
  );
});

test("groups and times may come as a database gives them", () => {
  const days = range(40).map((row) => (row * 7) % 10);
  const dates = days.map((day) => new Date(Date.UTC(2024, 0, 1 + day)));
  const texts = dates.map((date) => date.toISOString());
  const objects = texts.map((text) => ({ toString: () => text }));
  for (const column of [texts, objects, days.map(BigInt), vectorFromArray(dates)]) {
    expect(timeFolds(40, { times: column })).toEqual(timeFolds(40, { times: days }));
    expect(groupFolds(column)).toEqual(groupFolds(days));
  }
});

describe("a fold takes the kinds of the whole table", () => {
  test("where one row shows that digits are categories", () => {
    const rows = range(100).map((row) => ({
      rooms: row === 3 ? "5+" : `${row % 5}`,
      x: row,
      y: (row % 5) % 2,
    }));
    expect(crossValidate(new IolGfmm(), rows, "y").folds).toHaveLength(5);
  });

  test("where its few rows would make classes look like amounts", () => {
    const y = range(300).map((row) => 10 * (row % 30));
    const X = y.map((label, row) => [label + row / 300]);
    expect(crossValidate(new IolGfmm(), X, y, { folds: timeFolds(300) }).folds).toHaveLength(5);
    const amounts = X.map(([x]) => x);
    expect(() => crossValidate(new IolGfmm(), X, amounts)).toThrow("looks continuous");
  });
});
