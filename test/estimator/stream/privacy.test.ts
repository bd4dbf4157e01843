import { describe, expect, test } from "vitest";
import { Random } from "../../../src/core/random";
import { blurKnots } from "../../../src/data/blur";
import { IolGfmm, RandomHyperboxes } from "../../../src/index";
import { leakedValues, people } from "../../support/privacy";
import { FOLLOWERS, reopened } from "./support";

const records = people(1, 600);

describe.each(FOLLOWERS)("%s", (_, Estimator) => {
  const fed = (first, start, size, between) => {
    let model = first;
    for (let row = start; row < 300; row += size)
      model = between(model.partialFit(records.slice(row, row + size), "leaves"));
    return model;
  };

  test.each([
    ["fit", () => new Estimator().fit(records, "leaves")],
    ["a fit on 25 rows", () => new Estimator().fit(records.slice(0, 25), "leaves")],
    ["an unscaled fit", () => new Estimator({ scale: false }).fit(records, "leaves")],
    ["partialFit on one row", () => new Estimator().partialFit(records.slice(0, 1), "leaves")],
    ["partialFit", () => fed(new Estimator(), 0, 100, (same) => same)],
    [
      "fit and partialFit",
      () => fed(new Estimator().fit(records.slice(0, 100), "leaves"), 100, 100, (same) => same),
    ],
    [
      "small batches through files",
      () => fed(reopened(new Estimator().fit(records.slice(0, 200), "leaves")), 200, 10, reopened),
    ],
    ["a start on ten rows", () => fed(new Estimator(), 0, 10, (same) => same)],
  ])("after %s, the file has no identifier and no exact value", (_, train) => {
    expect(leakedValues(train().save(), records)).toEqual([]);
  });

  test("a checkpoint has the numbers, but still no identifier", () => {
    const leaked = leakedValues(
      new Estimator().partialFit(records, "leaves").save({ keptRows: true }),
      records,
    );
    expect(leaked).toEqual(expect.arrayContaining(records.map(({ salary }) => salary)));
    expect(leaked.filter((value) => typeof value === "string")).toEqual([]);
  });

  test("a column with a few common values names only those, in later batches too", () => {
    const shared = records.map((record, row) => (row % 10 ? record : { ...record, email: "none" }));
    let model = reopened(new Estimator().fit(shared.slice(0, 100), "leaves"));
    for (let row = 100; row < 220; row += 12)
      model = reopened(model.partialFit(shared.slice(row, row + 12), "leaves"));
    expect(model.columns[0].categories).toEqual(["none", "(other)"]);
  });
});

test("the published algorithms write the rows that they hold back only to a checkpoint", () => {
  for (const model of [new IolGfmm(), new RandomHyperboxes({ preset: "paper", estimators: 3 })]) {
    model.partialFit(records.slice(0, 100), "leaves");
    const named = (file) => records.filter(({ salary }) => Buffer.from(file).includes(String(salary))).length;
    // The ends of the published min-max scale are training values.
    expect(named(model.save())).toBe(2);
    expect(named(model.save({ keptRows: true }))).toBe(100);
  }
});

test("blurred knots ascend, span the values, and keep the common ones", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 300; trial++) {
    const unit = 10 ** (random.below(12) - 6);
    const rare = Array.from({ length: 2 + random.below(30) }, () => unit * (random.next() - 0.3) ** 3);
    const sorted = [...rare, ...new Array(trial % 2 ? 5 : 0).fill(0)].sort((a, b) => a - b);
    const { knots } = blurKnots([...new Set(sorted)], sorted);
    expect(knots.every((knot, at) => at === 0 || knot > knots[at - 1])).toBe(true);
    expect(knots.filter((knot) => sorted.includes(knot) && knot !== 0)).toEqual([]);
    expect(knots[0] <= sorted[0] && knots.at(-1) >= sorted.at(-1)).toBe(true);
    if (trial % 2) expect(knots).toContain(0);
  }
  expect(blurKnots([18, 19, 21, 25], [18, 19, 21, 25]).knots).toEqual([18, 19, 21, 25]);
});
