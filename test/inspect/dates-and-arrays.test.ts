import { describe, expect, test } from "vitest";
import { sum } from "../../src/core/arrays";
import { Random } from "../../src/core/random";
import {
  BoostedHyperboxes,
  FhDes,
  HyperboxClassifier,
  IolGfmm,
  load,
  RandomHyperboxes,
} from "../../src/index";

const DAY = 86_400_000;
const START = Date.UTC(2021, 0, 1);

/** The label needs the weekday, the date and one item of the array. `price` is text, and noise. */
function bookings(seed, count, firstDay = 0) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const day = firstDay + random.below(700);
    const at = new Date(START + day * DAY);
    const vector = [random.next(), random.next(), random.next()];
    return {
      at,
      vector,
      price: random.next().toFixed(2),
      label: at.getUTCDay() % 6 === 0 || day > 550 || vector[1] > 0.8,
    };
  });
}

const [rows, held] = [bookings(1, 1500), bookings(2, 400)];
const saturday = { at: new Date("2021-03-06"), vector: [0.5, 0.3, 0.5], price: "0.5" };

describe.each([HyperboxClassifier, BoostedHyperboxes, RandomHyperboxes, IolGfmm, FhDes])(
  "%o",
  (Estimator) => {
    const model = load(new Estimator().fit(rows, "label").save());

    test("contributions have one value for each column, and add up", () => {
      const given = [...held.slice(0, 10), { at: null, vector: null, price: null }];
      const { names, baseline, values } = model.contributions(given);
      expect(names).toEqual(model.columns.map(({ name }) => name));
      const isLogit = ![IolGfmm, FhDes].includes(Estimator);
      for (const [row, [no, yes]] of model.predictProba(given).entries()) {
        expect(values[row]).toHaveLength(names.length);
        expect(baseline + sum(values[row])).toBeCloseTo(isLogit ? Math.log(yes / no) : yes, 4);
      }
    });

    test("novelty finds a far item, and takes later dates as ordinary", () => {
      expect(model.novelty([{ ...saturday, vector: [0.5, 0.3, 40] }])[0]).toBeGreaterThan(0.99);
      expect(model.novelty([{ ...saturday, price: "50" }])[0]).toBeGreaterThan(0.99);
      expect(model.novelty(bookings(3, 300, 700)).filter((own) => own > 0.99).length).toBeLessThan(15);
    });

    test("an explanation shows no date as a number", () => {
      for (const row of held.slice(0, 10))
        expect(model.explain(row).text).not.toMatch(/NaN|undefined|(?<![.\d])\d{9}|e\+/);
    });
  },
);

describe.each([HyperboxClassifier, RandomHyperboxes])("%o", (Estimator) => {
  const model = new Estimator().fit(rows, "label");

  test("an explanation names the part of the date, and its features add up to the column's contribution", () => {
    const { features, text } = model.explain(saturday);
    expect(features[0]).toMatchObject({ name: "at", column: 0, part: "weekday" });
    expect(text).toMatch(/at \(weekday\) = Sat/);
    expect(text).toContain("at = 2021-03-06");
    const ofDate = features.filter(({ column }) => column === 0).map(({ contribution }) => contribution);
    expect(sum(ofDate)).toBeCloseTo(model.contributions([saturday]).values[0][0], 9);
  });

  test("rules test dates, weekdays and items, with and without rows", () => {
    for (const options of [{}, { X: rows, y: "label" }]) {
      const { text, accuracy } = model.rules(options).measure(held, "label");
      expect(text).toMatch(/at [>≤] 2022-0[67]-\d\d\b/);
      expect(text).toContain("at (weekday)");
      expect(text).toContain("vector[1]");
      expect(accuracy).toBeGreaterThan(0.95);
    }
  });

  test("importances are by column, with y by name", () => {
    const ranked = model.featureImportances(held, "label");
    expect(ranked.map(({ name }) => name).slice(0, 2)).toEqual(["at", "vector"]);
    expect(ranked).toHaveLength(model.columns.length);
    expect(ranked[2].importance).toBeLessThan(0.01);
    expect(model.wasTrainedOn(rows, "label")).toBe(true);
  });
});

test("boosted boxes, parallel coordinates, margins and pruning take such rows", () => {
  const boosted = new BoostedHyperboxes().fit(rows, "label");
  const rules = [0, 1, 2].flatMap((round) => boosted.roundBoxes(round).map(({ rule }) => rule));
  expect(rules.join()).toMatch(/at [>≤] 2022-0[67]-\d\d/);
  const single = new IolGfmm().fit(rows, "label");
  const dates = single.parallelCoordinates().axes.find(({ part }) => part === "date");
  expect(dates.ticks[0].text).toMatch(/^202\d-\d\d-\d\d$/);
  const before = single.boxCount;
  expect(single.prune(held, "label").boxCount).toBeLessThan(before);
  const ensemble = new RandomHyperboxes().fit([...rows, ...rows.slice(0, 300)], "label");
  expect(ensemble.margins(held, "label")).toEqual(
    ensemble.margins(
      held,
      held.map(({ label }) => label),
    ),
  );
});
