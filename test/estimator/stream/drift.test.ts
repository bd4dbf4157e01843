import { describe, expect, test } from "vitest";
import { alarmedRows, silentAlarm, withErrors } from "../../../src/estimator/stream/alarm";
import { BoostedHyperboxes, load, RandomHyperboxes } from "../../../src/index";
import { normal, table } from "../../models/blend/support";
import { concept, FOLLOWERS, feed, reopened, scoreOf } from "./support";

const [before, after, fresh] = [concept(1, 3000, 0), concept(2, 1200, 2), concept(3, 2000, 2)];
const blobs = (seed, rows, labels) =>
  table(seed, rows, (random, row) => {
    const label = labels[row % labels.length];
    return [[0, 1, 2].map((column) => normal(random) + 3 * Number(column === label)), label];
  });

describe.each(FOLLOWERS)("%s", (_, Estimator) => {
  const file = new Estimator().fit(before.X, before.y).save({ keptRows: true });

  test("follows a sudden change, says when it began, and scores itself on the rows since", () => {
    const model = feed(load(file), after, 100);
    expect(scoreOf(model, fresh)).toBeGreaterThan(0.91);
    expect(model.drift.count).toBe(1);
    expect(Math.abs(model.drift.since - 3000)).toBeLessThan(50);
    expect(model.drift.foundAt).toBeLessThanOrEqual(3400);
    expect(Math.abs(model.outOfBag.accuracy - scoreOf(model, fresh))).toBeLessThan(0.04);
    expect(reopened(model)).toMatchObject({ drift: model.drift, outOfBag: model.outOfBag });
  });

  test("follows it without its rows too, when it is saved and loaded between small batches", () => {
    const model = feed(reopened(load(file)), concept(2, 800, 2), 40, reopened);
    expect(model.drift.count).toBeGreaterThan(0);
    expect(scoreOf(model, fresh)).toBeGreaterThan(0.88);
  });

  test.each([
    ["a date", (time) => new Date(time)],
    ["milliseconds", (time) => time],
  ])("finds it beside the time as %s", (_, write) => {
    const dayOf = (day) =>
      table(day, 250, (random) => {
        const row = {
          at: write(1.75e12 + (day + random.next()) * 864e5),
          a: random.next(),
          b: random.next(),
        };
        return [row, (day < 9 ? row.a : row.b) > 0.7 !== random.next() < 0.03];
      });
    const model = new Estimator();
    for (let day = 1; day < 9; day++) feed(model, dayOf(day), 250);
    expect(model.drift).toBeNull();
    for (const day of [9, 10]) feed(model, dayOf(day), 250);
    expect(Math.abs(model.drift.since - 2000)).toBeLessThan(50);
    expect(scoreOf(model, dayOf(11))).toBeGreaterThan(0.92);
  });

  test("takes an empty batch with the target's name", () => {
    const model = new Estimator().fit(
      [
        { x: 1, y: "a" },
        { x: 2, y: "b" },
      ],
      "y",
    );
    const bytes = model.save();
    expect(model.partialFit([], "y").save()).toEqual(bytes);
  });

  test("finds none in a steady stream, and scores each batch before it learns it", () => {
    const [steady, last] = [concept(4, 2000, 0), concept(5, 500, 0)];
    const model = feed(load(file), steady, 250);
    const expected = scoreOf(model, last);
    expect(model.partialFit(last.X, last.y).outOfBag).toMatchObject({ accuracy: expected, rows: 500 });
    expect(model.drift).toBeNull();
  });

  test("does not forget a class that stays away", () => {
    const model = feed(feed(new Estimator(), blobs(1, 600, [0, 1, 2]), 600), blobs(2, 2400, [1, 2]), 200);
    expect(scoreOf(model, blobs(3, 500, [0]))).toBeGreaterThan(0.85);
    expect(model.drift).toBeNull();
  });

  test("learns from batches of 20 with a file between each two", () => {
    expect(scoreOf(feed(new Estimator(), concept(6, 600, 2), 20, reopened), fresh)).toBeGreaterThan(0.88);
  });

  test("a checkpoint goes on exactly as the model does, in the middle of a change", () => {
    const model = feed(load(file), concept(2, 100, 2), 50);
    const copy = load(model.save({ keptRows: true }), { backend: "js" });
    for (const each of [model, copy]) feed(each, concept(7, 150, 2), 50);
    expect(Buffer.compare(copy.save({ keptRows: true }), model.save({ keptRows: true }))).toBe(0);
  });

  test("a mixture of models explains itself as any other does", () => {
    const model = feed(reopened(load(file)), concept(4, 600, 0), 600);
    expect(model.boxCount).toBeGreaterThan(load(file).boxCount);
    const rows = fresh.X.slice(0, 5);
    const { baseline, values } = model.contributions(rows, { label: true });
    for (const [row, [no, yes]] of model.predictProba(rows).entries())
      expect(values[row].reduce((a, b) => a + b, baseline)).toBeCloseTo(Math.log(yes / no), 3);
    expect(model.explain(rows[0]).label).toBe(model.predictOne(rows[0]));
    expect(reopened(model).predictProba(rows)).toEqual(model.predictProba(rows));
  });
});

test("with forget: false, the earlier rows still count after a change", () => {
  const model = feed(new BoostedHyperboxes({ forget: false }).fit(before.X, before.y), after, 300);
  expect(model.drift).toBeNull();
  expect(scoreOf(model, concept(8, 1000, 0))).toBeGreaterThan(0.8);
  expect(() => new RandomHyperboxes({ preset: "paper", forget: false })).toThrow('needs preset "default"');
});

test("a class that was away during a change is kept", () => {
  const swapped = (({ X, y }) => ({ X, y: y.map((label) => 3 - label) }))(blobs(2, 800, [1, 2]));
  const model = feed(feed(new BoostedHyperboxes(), blobs(1, 1500, [0, 1, 2]), 1500), swapped, 100);
  expect(model.drift.count).toBe(1);
  expect(
    model.predict([
      [3, 0, 0],
      [0, 3, 0],
      [0, 0, 3],
    ]),
  ).toEqual([0, 2, 1]);
});

test("a slow change is followed", () => {
  const turning = (seed, rows, shareAt) =>
    table(seed, rows, (random, row) => {
      const [a, b] = [random.next() - 0.5, random.next() - 0.5];
      return [[a, b], (1 - shareAt(row)) * a + shareAt(row) * b > 0];
    });
  const model = feed(
    new BoostedHyperboxes(),
    turning(1, 6000, (row) => row / 6000),
    200,
  );
  expect(
    scoreOf(
      model,
      turning(2, 1000, () => 1),
    ),
  ).toBeGreaterThan(0.92);
});

test("the alarm rings for a rise in errors, and tells when it began", () => {
  const errors = (rows, period) => new Uint8Array(rows).map((_, row) => Number(row % period === 0));
  const calm = withErrors(silentAlarm({ accuracy: 0.9, rows: 1000 }), errors(1000, 10));
  expect(alarmedRows(calm)).toBe(0);
  expect(alarmedRows(withErrors(calm, errors(60, 2)))).toBe(60);
});
