import { describe, expect, test } from "vitest";
import { waveform } from "../../../bench/support/generated";
import { Random } from "../../../src/core/random";
import { load, RandomHyperboxes } from "../../../src/index";

const train = waveform(900, 1);
const fresh = waveform(3000, 2);
const model = new RandomHyperboxes().fit(train.X, train.y);
const shareOf = (items, test) => items.filter(test).length / items.length;

/** `row(random)` returns the cells and then the label. */
function table(seed, rows, row) {
  const random = new Random(seed);
  const all = Array.from({ length: rows }, () => row(random));
  return { X: all.map((cells) => cells.slice(0, -1)), y: all.map((cells) => cells.at(-1)) };
}

function heldOut(row, rows = 800, options = {}) {
  const [seen, unseen] = [table(1, rows, row), table(2, 2000, row)];
  const fitted = new RandomHyperboxes(options).fit(seen.X, seen.y);
  return { fitted, unseen, accuracy: fitted.score(unseen.X, unseen.y) };
}

test("comes near the best possible accuracy on waveform, 0.86", () => {
  expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(0.83);
});

test("its probabilities are calibrated", () => {
  const labels = model.predict(fresh.X);
  const rows = model
    .predictProba(fresh.X)
    .map((shares, row) => ({ sure: Math.max(...shares), hit: labels[row] === fresh.y[row] }));
  for (const [low, high] of [
    [0, 0.7],
    [0.7, 0.9],
    [0.9, 1],
  ]) {
    const band = rows.filter(({ sure }) => sure > low && sure <= high);
    const claimed = band.reduce((total, { sure }) => total + sure, 0) / band.length;
    expect(Math.abs(shareOf(band, ({ hit }) => hit) - claimed)).toBeLessThan(0.07);
  }
});

test("learns an unbalanced rule over discrete columns, which the plain vote misses", () => {
  const row = (random) => {
    const cells = Array.from({ length: 6 }, () => random.below(3));
    return [...cells, cells[0] > 0 && cells[1] > 0 && cells[2] + cells[3] > 2];
  };
  expect(heldOut(row).accuracy).toBeGreaterThan(0.98);
  expect(heldOut(row, 800, { preset: "paper" }).accuracy).toBeLessThan(0.92);
});

test("finds three columns that matter among 200, and ranks them first", () => {
  const { fitted, unseen, accuracy } = heldOut((random) => {
    const cells = Array.from({ length: 200 }, () => random.next());
    return [...cells, cells[7] + cells[50] + cells[120] > 1.5];
  });
  expect(accuracy).toBeGreaterThan(0.93);
  const ranked = fitted.featureImportances(unseen.X, unseen.y);
  expect(new Set(ranked.slice(0, 3).map(({ column }) => column))).toEqual(new Set([7, 50, 120]));
  expect(ranked[3].importance).toBeLessThan(ranked[2].importance / 20);
});

test("uses the fact that a cell is missing when that tells the class", () => {
  const { accuracy } = heldOut((random) => {
    const isMissing = random.next() < 0.4;
    return [isMissing ? null : random.next(), random.next(), isMissing];
  });
  expect(accuracy).toBeGreaterThan(0.99);
});

describe("class weights", () => {
  const row = (random) => {
    const isRare = random.next() < 0.05;
    return [random.next() + random.next() + 0.5 * isRare, random.next(), isRare ? "rare" : "common"];
  };
  const recallOfRare = (options) => {
    const { fitted, unseen } = heldOut(row, 2000, options);
    return shareOf(
      fitted.predict(unseen.X.filter((_, at) => unseen.y[at] === "rare")),
      (label) => label === "rare",
    );
  };

  test("raise the recall of a rare class", () => {
    const plain = recallOfRare({});
    expect(recallOfRare({ classWeight: "balanced" })).toBeGreaterThan(plain + 0.25);
    expect(recallOfRare({ classWeight: { rare: 20 } })).toBeGreaterThan(plain + 0.25);
  });

  test("must name real classes", () => {
    expect(() => recallOfRare({ classWeight: { raer: 2 } })).toThrow(
      'classWeight names "raer"; the classes of y are "common", "rare"',
    );
    expect(() => recallOfRare({ classWeight: "balanced", preset: "paper" })).toThrow(
      'classWeight needs preset "default"',
    );
  });
});

test("keeps to a budget of boxes", () => {
  const small = new RandomHyperboxes({ maxBoxes: 500 }).fit(train.X, train.y);
  expect(small.boxCount).toBeLessThanOrEqual(500);
  expect(small.save().length).toBeLessThan(model.save().length / 3);
  expect(small.score(fresh.X, fresh.y)).toBeGreaterThan(0.77);
  expect(new RandomHyperboxes({ maxBoxes: 3 }).fit(train.X, train.y).boxCount).toBe(3);
  expect(() => new RandomHyperboxes({ maxBoxes: 2 }).fit(train.X, train.y)).toThrow(
    "maxBoxes is 2; expected at least 3",
  );
});

describe("a very small ensemble", () => {
  // Sixteen classes, each a corner of the first four columns: a member needs all four to be of use alone.
  const corners = (random) => {
    const label = random.below(16);
    return [
      ...Array.from({ length: 8 }, (_, column) => ((label >> column) & 1) + 0.8 * random.next()),
      label,
    ];
  };

  test.each([{ estimators: 1 }, { estimators: 2 }, { maxBoxes: 32 }])(
    "with %o is accurate whatever the seed, and knows it",
    (options) => {
      for (let seed = 0; seed < 6; seed++) {
        const { fitted, accuracy } = heldOut(corners, 800, { ...options, seed });
        expect(accuracy).toBeGreaterThan(0.95);
        expect(Math.abs(fitted.outOfBag.accuracy - accuracy)).toBeLessThan(0.05);
      }
    },
  );

  test.each([0, 1, 2, 3])(
    "of one member, with seed %i, does not rest on a few columns of waveform",
    (seed) => {
      const single = new RandomHyperboxes({ estimators: 1, seed }).fit(train.X, train.y);
      const accuracy = single.score(fresh.X, fresh.y);
      expect(accuracy).toBeGreaterThan(0.72);
      expect(single.outOfBag.accuracy - accuracy).toBeLessThan(0.08);
    },
  );
});

test("takes the paper's options as fixed settings", () => {
  const options = { estimators: 7, sampleRate: 0.5, maxFeatures: 4, theta: 0.2, scale: false };
  const fixed = new RandomHyperboxes(options).fit(train.X, train.y);
  expect(
    fixed.members.map(({ rows, features }) => Math.abs(rows.length - 450) < 3 && features.length <= 4),
  ).toEqual(Array(7).fill(true));
  expect(fixed.score(fresh.X, fresh.y)).toBeGreaterThan(0.7);
});

describe.each(["default", "paper"])("the out-of-bag score of the %s preset", (preset) => {
  test.each([900, 6000])("is near the held-out score after %i rows, and is saved", (rows) => {
    const { X, y } = waveform(rows, 3);
    const fitted = new RandomHyperboxes({ preset }).fit(X, y);
    expect(Math.abs(fitted.outOfBag.accuracy - fitted.score(fresh.X, fresh.y))).toBeLessThan(0.035);
    expect(load(fitted.save()).outOfBag).toEqual(fitted.outOfBag);
  });

  test.each([
    ["many numbers", (random) => [...Array.from({ length: 40 }, () => random.next()), random.below(2)]],
    [
      "many small categories",
      (random) => [`a${random.below(300)}`, `b${random.below(300)}`, random.below(2)],
    ],
  ])("is chance for random labels over %s", (_, row) => {
    expect(Math.abs(heldOut(row, 1500, { preset }).fitted.outOfBag.accuracy - 0.5)).toBeLessThan(0.04);
  });

  test("is null when every member saw every row", () => {
    expect(
      heldOut((random) => [random.next(), random.below(2)], 50, { preset, sampleRate: 1 }).fitted.outOfBag,
    ).toBeNull();
  });
});

test("tells apart rare classes in a long tail", () => {
  const { fitted } = heldOut((random) => {
    const draw = random.next();
    const [label, start] = draw < 0.96 ? ["ok", 0] : draw < 0.98 ? ["large", 5000] : ["huge", 50_000];
    return [start + (100 + start / 5) * random.next(), label];
  }, 2000);
  expect(fitted.predict([[50], [5500], [55_000]])).toEqual(["ok", "large", "huge"]);
});

test.each([
  [0, 0.001],
  [1000, 1],
])("with scale false, learns values from %d that span %d", (start, span) => {
  const { accuracy } = heldOut(
    (random) => {
      const cells = [random.next(), random.next()];
      return [...cells.map((cell) => start + span * cell), cells[0] > 0.5];
    },
    500,
    { scale: false },
  );
  expect(accuracy).toBeGreaterThan(0.95);
});
