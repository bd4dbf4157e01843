import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { pack, unpack } from "../../src/file/container";
import { BoostedHyperboxes, HyperboxClassifier, IolGfmm, load, RandomHyperboxes } from "../../src/index";
import { shareNearerIn, thinned, withDistances } from "../../src/inspect/novelty/histogram";
import { load as loadReasons } from "../../src/reasons";
import { normal, table } from "../models/blend/support";
import { ESTIMATORS } from "../support/estimators";
import { birds } from "./support";

const shareAbove = (novelty, limit = 0.99) => novelty.filter((own) => own > limit).length / novelty.length;

/** `total` follows from `months` and `monthly`, and `amount` has a long tail. */
function accounts(seed, rows, shift = 0) {
  return table(seed, rows, (random) => {
    const [months, monthly] = [1 + random.below(60), shift + 20 + 80 * random.next()];
    const row = {
      months,
      monthly,
      total: months * monthly,
      amount: 50 * Math.exp(0.8 * normal(random)),
      plan: ["basic", "plus", "pro"][random.below(3)],
    };
    return [row, months < 20 && monthly - shift + 10 * normal(random) > 60];
  });
}

describe.each([HyperboxClassifier, BoostedHyperboxes, RandomHyperboxes, IolGfmm])("%o", (Estimator) => {
  const { X, y } = accounts(1, 3000);
  const held = accounts(2, 3000).X;
  const model = new Estimator().fit(X, y);

  test("ordinary rows are spread evenly, so about 1 % are above 0.99", () => {
    const novelty = model.novelty(held);
    expect(shareAbove(novelty)).toBeGreaterThan(0.002);
    expect(shareAbove(novelty)).toBeLessThan(0.02);
    expect(shareAbove(novelty, 0.8)).toBeCloseTo(0.2, 1);
  });

  test("it finds an amount times 100, an unseen category and a gap where there was none", () => {
    const changed = (change) =>
      shareAbove(model.novelty(held.slice(0, 500).map((row) => ({ ...row, ...change(row) }))));
    expect(changed(({ amount }) => ({ amount: 100 * amount }))).toBeGreaterThan(0.95);
    expect(changed(() => ({ plan: "gold" }))).toBe(1);
    expect(changed(() => ({ monthly: null }))).toBe(1);
    expect(changed(() => ({ total: -Number.MAX_VALUE }))).toBe(1);
  });

  test("it finds usual values in an unusual combination", () => {
    expect(model.novelty([{ ...held[0], months: 3, monthly: 25, total: 5000 }])[0]).toBeGreaterThan(0.99);
  });

  test("its part of the file is small, and has no value of a row", () => {
    const { novelty } = unpack(model.save());
    expect(pack(novelty).length).toBeLessThan(5000);
    const stored = new Set(novelty.axes.flat(2));
    expect(
      X.filter(({ monthly, total, amount }) => [monthly, total, amount].some((value) => stored.has(value))),
    ).toEqual([]);
  });

  test("it follows partialFit to new ground, and keeps the old", () => {
    const copy = load(model.save());
    const [later, laterHeld] = [accounts(3, 4000, 300), accounts(4, 1000, 300).X];
    expect(shareAbove(copy.novelty(laterHeld))).toBe(1);
    for (let start = 0; start < 4000; start += 200)
      copy.partialFit(later.X.slice(start, start + 200), later.y.slice(start, start + 200));
    expect(shareAbove(copy.novelty(laterHeld))).toBeLessThan(0.03);
    expect(shareAbove(copy.novelty(held))).toBeLessThan(0.06);
    expect(shareAbove(copy.novelty(accounts(5, 200, 3000).X))).toBe(1);
  });
});

test.each(ESTIMATORS.filter(({ Estimator }) => Estimator.prototype.explain))(
  "$name gives the same after load, on the other backend and from hyperboxes/reasons",
  ({ create }) => {
    const { X, y } = birds(1, 150);
    const rows = [...birds(2, 5).X, { length: null, island: null, noise: 3 }];
    const model = create().fit(X, y);
    const novelty = model.novelty(rows);
    expect(novelty.every((own) => own >= 0 && own <= 1)).toBe(true);
    expect(load(model.save(), { backend: "js" }).novelty(rows)).toEqual(novelty);
    const small = loadReasons(model.save());
    expect(rows.flatMap((row) => small.novelty([row]))).toEqual(novelty);
    expect(small.contributions(rows, { label: "long" })).toEqual(
      model.contributions(rows, { label: "long" }),
    );
  },
);

test.each([HyperboxClassifier, RandomHyperboxes])(
  "%o tells a class that was left out, by its members' boxes",
  (Estimator) => {
    // Each class is a few tight clusters, far more than the summary boxes could follow.
    const clusters = (seed, rows, first, count) =>
      table(seed, rows, (random) => {
        const cluster = first + random.below(count);
        const centre = new Random(9, cluster);
        return [Array.from({ length: 6 }, () => centre.next() + 0.02 * normal(random)), cluster % 5];
      });
    const { X, y } = clusters(1, 1400, 0, 200);
    const model = new Estimator().fit([...X, ...X.slice(0, 50)], [...y, ...y.slice(0, 50)]);
    expect(shareAbove(model.novelty(clusters(2, 2000, 0, 200).X))).toBeLessThan(0.025);
    expect(shareAbove(model.novelty(clusters(3, 500, 300, 60).X))).toBeGreaterThan(0.8);
  },
);

test("an unseen category is ordinary in a column where many are seen only once", () => {
  const rowsOf = (seed) =>
    table(seed, 2000, (random) => [{ x: random.next(), zip: `z${random.below(1200)}` }, random.below(2)]);
  const model = new BoostedHyperboxes({ keepColumns: ["zip"] }).fit(rowsOf(1).X, rowsOf(1).y);
  expect(model.novelty([{ x: 0.5, zip: "new" }])[0]).toBeLessThan(0.95);
});

test("rows that are all alike, or very few, still get a novelty", () => {
  const flags = table(1, 400, (random) => [[random.below(2), random.below(2)], random.below(2)]);
  expect(shareAbove(new HyperboxClassifier().fit(flags.X, flags.y).novelty(flags.X))).toBe(0);
  expect(new IolGfmm().fit([[1]], ["a"]).novelty([[1]])).toEqual([0]);
  const few = new HyperboxClassifier()
    .fit([[1], [2], [3], [4]], ["a", "a", "b", "b"])
    .novelty([[2.5], [500]]);
  expect(few[0]).toBeLessThan(0.9);
  expect(few[1]).toBeGreaterThan(0.99);
});

test("the histogram counts only rows that are nearer, and thinning keeps its tail", () => {
  const distances = Array.from({ length: 8000 }, (_, at) => (at < 7920 ? 0.1 : at / 8000 + (at - 7920) / 10));
  const histogram = withDistances(new Uint16Array(), distances);
  expect(shareNearerIn(histogram)(0.1)).toBe(0);
  expect(shareNearerIn(thinned(histogram, 1000))(0.5)).toBeCloseTo(0.99, 2);
  expect(shareNearerIn(histogram)(40)).toBeGreaterThan(shareNearerIn(histogram)(20));
});

test("a model of format 1 asks for ordinary rows, and then has a novelty", () => {
  const read = (name) => readFileSync(new URL(`../released/format-1/${name}`, import.meta.url));
  const { rows, models } = JSON.parse(read("expected.json"));
  const [name] = Object.entries(models).find(([, { kind }]) => kind === "RandomHyperboxes");
  const model = load(read(`${name}.hbx`));
  expect(() => model.novelty(rows)).toThrow(/format 1.*calibrateNovelty/);
  expect(() => model.calibrateNovelty([rows[0]])).toThrow(/X has 1 row/);
  const copy = load(model.calibrateNovelty(rows).save());
  expect(copy.novelty([{ ...rows[0], weight: 1e6 }])[0]).toBeGreaterThan(0.99);
  expect(copy.predictProba(rows)).toEqual(models[name].probabilities);
});

test("a file whose novelty does not fit its columns is refused", () => {
  const { X, y } = birds(1, 60);
  const document = unpack(new IolGfmm().fit(X, y).save());
  document.novelty.axes[0][0] = 99;
  expect(() => load(pack(document))).toThrow(/invalid novelty/);
});
