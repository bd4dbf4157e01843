import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { Efmnn, Fmnn, IolGfmm, Knefmnn, load, OnlineGfmm, RandomHyperboxes, Rfmnn } from "../../src/index";
import { boxesOf } from "../support/backends";
import { ESTIMATORS } from "../support/estimators";
import { randomTable } from "../support/tables";

function feed(model, { X, y }, size, between = (same) => same) {
  let current = model;
  for (let start = 0; start < y.length; start += size) {
    current = between(current.partialFit(X.slice(start, start + size), y.slice(start, start + size)));
  }
  return current;
}

const reopened = (model) => load(model.save());

/** `row(random)` returns a record and its label. */
function stream(seed, rows, row) {
  const random = new Random(seed);
  const all = Array.from({ length: rows }, () => row(random));
  return { X: all.map(([record]) => record), y: all.map(([, label]) => label) };
}

/** Shops sell in one of several price bands. */
const banded =
  (bands, extra = () => ({})) =>
  (random) => {
    const band = bands[random.below(bands.length)];
    const record = {
      price: 100 * band + 60 * random.next(),
      weight: 5 * band + 4 * random.next(),
      kind: `kind ${band}`,
      flag: 0,
    };
    return [{ ...record, ...extra(random) }, `band ${band}`];
  };

test.each([IolGfmm, OnlineGfmm, Fmnn, Efmnn, Knefmnn, Rfmnn])(
  "ten batches give the boxes of one fit: %o",
  (Learner) => {
    const table = randomTable(1, { rows: 1000, columns: 3 });
    for (const backend of ["wasm", "js"]) {
      const create = () => new Learner({ scale: false, theta: 0.2, backend });
      expect(boxesOf(feed(create(), table, 100, (model) => load(model.save(), { backend })))).toEqual(
        boxesOf(create().fit(table.X, table.y)),
      );
    }
  },
);

const CONTINUING = ESTIMATORS.filter(
  ({ Estimator, backend }) => backend === "wasm" && "prune" in Estimator.prototype,
);

describe.each(CONTINUING)("$name", ({ create, kind }) => {
  const options = kind === "HyperboxBagging" ? { estimators: 10 } : {};
  const fresh = stream(9, 400, banded([1, 2, 0, 7]));

  test.each([
    ["fit", (model, { X, y }) => model.fit(X, y)],
    ["partialFit", (model, { X, y }) => model.partialFit(X, y)],
  ])("after %s, takes new classes, categories and ranges through save and load", (_, begin) => {
    const begun = reopened(begin(create(options), stream(1, 3100, banded([1, 2]))));
    const model = feed(begun, stream(2, 400, banded([0, 7])), 100, reopened);
    expect(model.classes).toEqual(["band 0", "band 1", "band 2", "band 7"]);
    expect(model.columns[2].categories).toHaveLength(4);
    expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(0.97);
  });

  test("can begin on one row", () => {
    const rows = stream(3, 300, banded([1, 2, 0, 7]));
    const first = feed(create(options), { X: rows.X.slice(0, 6), y: rows.y.slice(0, 6) }, 1, reopened);
    expect(feed(first, rows, 25).score(fresh.X, fresh.y)).toBeGreaterThan(0.97);
  });

  test("can go on from a fit on one row", () => {
    const rows = stream(3, 600, banded([1, 2, 0, 7]));
    expect(
      feed(create(options).fit([rows.X[0]], [rows.y[0]]), rows, 100).score(fresh.X, fresh.y),
    ).toBeGreaterThan(0.9);
  });

  test("can begin on one class", () => {
    const model = feed(create(options), stream(4, 300, banded([2])), 300);
    expect(feed(model, stream(5, 300, banded([0, 1, 7])), 100).score(fresh.X, fresh.y)).toBeGreaterThan(0.95);
  });

  test("changes nothing when a batch is bad", () => {
    const model = feed(create(options), stream(1, 60, banded([1, 2])), 30);
    const before = model.save();
    expect(() => model.partialFit([fresh.X[0], { ...fresh.X[1], price: Infinity }], ["a", "b"])).toThrow(
      'X row 1, column "price" is Infinity',
    );
    expect(() => model.partialFit([fresh.X[0]], [4])).toThrow("y row 0 is 4; expected a string");
    expect(Buffer.compare(model.save(), before)).toBe(0);
  });
});

test.each([IolGfmm, Efmnn, RandomHyperboxes])(
  "a column that was constant is used once it varies: %o",
  (Learner) => {
    const flagged = (random) => {
      const [record, label] = banded([1, 2])(random);
      return random.next() < 0.5 ? [{ ...record, flag: 1 }, "flagged"] : [record, label];
    };
    const model = feed(
      feed(new Learner(), stream(1, 3100, banded([1, 2])), 3100),
      stream(2, 900, flagged),
      300,
      reopened,
    );
    const { X, y } = stream(3, 400, flagged);
    expect(model.columns[3].kind).toBe("number");
    expect(model.score(X, y)).toBeGreaterThan(0.95);
  },
);

test("the default ensemble in batches comes near one fit", () => {
  const [table, fresh] = [12_000, 2000].map((rows) => randomTable(rows, { rows, columns: 5, classes: 4 }));
  const model = feed(new RandomHyperboxes(), table, 1200);
  const atOnce = new RandomHyperboxes().fit(table.X, table.y).score(fresh.X, fresh.y);
  expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(atOnce - 0.02);
  expect(Math.abs(model.outOfBag.accuracy - atOnce)).toBeLessThan(0.04);
  const lean = load(model.save());
  expect(lean.predictProba(fresh.X)).toEqual(model.predictProba(fresh.X));
});

test("a checkpoint has the rows held back at the start, without their identifiers", () => {
  const { X, y } = stream(
    1,
    60,
    banded([1, 2], (random) => ({ email: `user${random.below(1e9)}@example.com` })),
  );
  const text = Buffer.from(new IolGfmm().partialFit(X, y).save({ keptRows: true })).toString("latin1");
  expect(text).toContain(String(X[0].price));
  expect(text).not.toContain("@example.com");
});

test("a class that comes alone after a fit is still recalled", () => {
  const of = (labels) => (random) => {
    const label = labels[random.below(labels.length)];
    return [[0, 1, 2, 3, 4].map((column) => random.next() + 0.7 * (column === label)), label];
  };
  const [first, late, fresh] = [
    stream(1, 900, of([0, 1, 2])),
    stream(2, 300, of([3])),
    stream(3, 2000, of([0, 1, 2, 3])),
  ];
  const model = reopened(new RandomHyperboxes().fit(first.X, first.y)).partialFit(late.X, late.y);
  const labels = model.predict(fresh.X.filter((_, row) => fresh.y[row] === 3));
  expect(labels.filter((label) => label === 3).length / labels.length).toBeGreaterThan(0.8);
  expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(0.8);
});

test("a category with many values is not taken for an identifier at the start", () => {
  const city = (random) => {
    const number = random.below(200);
    return [{ city: `city ${number}`, noise: random.next() }, number % 2];
  };
  const { X, y } = stream(2, 500, city);
  expect(
    feed(new IolGfmm({ theta: 0.002 }), stream(1, 4000, city), 100, reopened).columns[0].categories.filter(
      (name) => name !== "(other)",
    ),
  ).toHaveLength(200);
  expect(feed(new RandomHyperboxes(), stream(1, 2000, city), 250, reopened).score(X, y)).toBeGreaterThan(
    0.95,
  );
});

test("a key that comes while rows are held back is learnt", () => {
  const { X, y } = stream(1, 300, (random) => {
    const record = { a: random.next(), b: random.next() };
    return [record, record.b > 0.5];
  });
  expect(
    reopened(new RandomHyperboxes().partialFit([{ a: 0.5 }], [true]))
      .partialFit(X, y)
      .score(X, y),
  ).toBeGreaterThan(0.97);
});

test.each([IolGfmm, Fmnn])("a scale taken from nearly equal values is widened: %o", (Learner) => {
  const spread = (random) => {
    const label = random.below(2);
    return [[random.next(), 50 * label + 40 * random.next()], label];
  };
  const [first, fresh] = [stream(1, 100, (random) => [[random.next(), 0], 0]), stream(3, 300, spread)];
  const model = feed(
    new Learner().fit(first.X, first.y).partialFit([[0.5, 1e-3]], [0]),
    stream(2, 400, spread),
    100,
    reopened,
  );
  expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(0.95);
});
