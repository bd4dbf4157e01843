import { readFileSync } from "node:fs";
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { pack, unpack } from "../../src/file/container";
import {
  crossValidate,
  crossValidateAsync,
  dpsFolds,
  gridSearch,
  HyperboxBagging,
  HyperboxesError,
  IolGfmm,
  load,
  RandomHyperboxes,
  trainTestSplit,
} from "../../src/index";
import { load as loadPredictor } from "../../src/predict";
import { ESTIMATORS } from "../support/estimators";
import { flatMatrix, randomTable, records } from "../support/tables";

const { X, y } = randomTable(1, { rows: 120, columns: 4 });
const other = y.map((label) => label + 10);
const onWasm = ESTIMATORS.filter(({ backend }) => backend === "wasm");

describe.each(onWasm)("$name", ({ create, kind }) => {
  const model = create().fit(X, y);

  test("prints as a short summary", () => {
    const summary = { kind, isFitted: true, classCount: 3, columnCount: 4, boxCount: model.boxCount };
    for (const shown of [model, loadPredictor(model.save())]) {
      expect(JSON.parse(JSON.stringify(shown))).toEqual({ ...summary, targetName: null });
      expect(inspect(shown, { depth: null })).toBe(inspect(shown.toJSON()));
    }
    expect(JSON.stringify(create())).toBe(`{"kind":"${kind}","isFitted":false}`);
  });

  test("a call made while fitAsync runs wins, and fitAsync says so", async () => {
    const changes = [(m) => m.fit(X, other), (m) => m.partialFit?.(X, other), (m) => m.prune?.(X, y)];
    for (const change of changes) {
      const expected = change(create().fit(X, y));
      if (!expected) continue;
      const busy = create().fit(X, y);
      const running = busy.fitAsync(X, y.toReversed(), { workers: 0 });
      change(busy);
      await expect(running.then(() => "resolved")).rejects.toThrow("a later call changed this model");
      expect(Buffer.compare(busy.save(), expected.save())).toBe(0);
    }
  });

  test("under another kind or variant, its file is refused or works", () => {
    const refused = onWasm.filter(({ kind: claimed, create: createClaimed }) => {
      const file = pack({ ...unpack(model.save()), kind: claimed, options: createClaimed().options });
      try {
        const opened = load(file);
        opened.explain?.(X[0]);
        opened.margins?.(X, y);
        expect(opened.partialFit?.(X, y).classes ?? opened.classes).toEqual([0, 1, 2]);
        return false;
      } catch (error) {
        expect(error).toBeInstanceOf(HyperboxesError);
        expect(error.message).toContain("The model file is corrupt");
        return true;
      }
    });
    expect(refused.length).toBeGreaterThan(onWasm.length / 2);
  });
});

test("a file with the wrong kind is refused", () => {
  const file = readFileSync(new URL("../cases/wrong-kind.hbx", import.meta.url));
  expect(() => load(file)).toThrow("corrupt: scorer.kind");
});

test("of two fitAsync calls the later wins, unless it fails", async () => {
  const long = randomTable(2, { rows: 3000, columns: 4 });
  const model = new RandomHyperboxes();
  const options = { workers: 0 };
  await Promise.allSettled([model.fitAsync(long.X, long.y, options), model.fitAsync(X, other, options)]);
  expect(model.classes).toEqual([10, 11, 12]);
  const running = model.fitAsync(X, y, options);
  expect(() => model.fit(X, [])).toThrow(HyperboxesError);
  expect((await running).classes).toEqual([0, 1, 2]);
});

describe.each(["default", "paper"])("the %s preset", (preset) => {
  test("keeps its members' rows when a later fit is aborted at its very end", async () => {
    const model = new RandomHyperboxes({ preset, estimators: 5 }).fit(X, y);
    const before = model.members;
    const controller = new AbortController();
    const onProgress = (share) => share === 1 && controller.abort();
    const running = model.fitAsync(X, y.toReversed(), { workers: 0, signal: controller.signal, onProgress });
    await expect(running).rejects.toThrow("aborted");
    expect(model.members).toEqual(before);
  });

  test("cannot be changed through what it returns", () => {
    const file = new RandomHyperboxes({ preset, estimators: 5 }).fit(X, y).save();
    const model = load(file);
    const spoil = (value) => {
      for (const key of Object.keys(value ?? {})) {
        if (typeof value[key] === "object") spoil(value[key]);
        Reflect.set(value, key, -7);
      }
    };
    for (const name of ["outOfBag", "classes", "columns", "options", "members"]) spoil(model[name]);
    expect(Buffer.compare(model.save(), file)).toBe(0);
  });

  test("stores no scale for the columns that it does not read, and still knows its rows", () => {
    const wide = randomTable(3, { rows: 40, columns: 7000 });
    const model = new RandomHyperboxes({ preset, maxFeatures: 4 }).fit(wide.X, wide.y);
    const copy = load(model.save());
    expect(model.save().length).toBeLessThan(300_000);
    expect(copy.predictProba(wide.X)).toEqual(model.predictProba(wide.X));
    expect(copy.margins(wide.X, wide.y).outOfBag).toBe(true);
    expect(copy.columns.every(({ kind }) => kind === "number")).toBe(true);
    expect(copy.partialFit(wide.X, wide.y).save({ keptRows: false }).length).toBeLessThan(300_000);
  });
});

test("a default model on 40 rows of 70,000 columns saves under 3 MB", () => {
  const wide = randomTable(3, { rows: 40, columns: 70_000 });
  expect(new RandomHyperboxes().fit(wide.X, wide.y).save().length).toBeLessThan(3e6);
});

test("options that would have no effect are refused", () => {
  const learner = { name: "iol-gfmm", tieRule: "manhattan" };
  expect(() => new RandomHyperboxes({ gamma: 2 })).toThrow("one gamma for all columns has no effect");
  expect(() => new RandomHyperboxes({ learner })).toThrow("tieRule has no effect");
  expect(() => new HyperboxBagging({ level: "model", learner: { ...learner, tieRule: "count" } })).toThrow(
    "tieRule has no effect",
  );
  expect(new RandomHyperboxes({ preset: "paper", gamma: 2, learner }).options.gamma).toBe(2);
});

describe("evaluation of intervals", () => {
  // Only the upper bounds tell the classes apart.
  const labels = Array.from({ length: 40 }, (_, row) => row % 2);
  const lower = labels.map((_, row) => [100 * (row >> 1), 0]);
  const upper = labels.map((label, row) => [100 * (row >> 1), 10 + 40 * label]);
  const wide = { lower: lower.map(([, from]) => [from]), upper: upper.map(([, to]) => [to]) };
  const folds = [{ train: [0, 1, 2, 3], test: [4, 5, 6, 7] }];
  const forms = {
    lists: wide,
    records: { lower: records(wide.lower, ["size"]), upper: records(wide.upper, ["size"]) },
    matrices: { lower: flatMatrix(wide.lower), upper: flatMatrix(wide.upper) },
  };
  const learner = new IolGfmm({ tieRule: "manhattan" });

  test.each(Object.entries(forms))("takes %s, under both scalings", async (_, intervals) => {
    for (const scaling of ["per-fold", "paper"]) {
      const options = { folds, scaling };
      expect(crossValidate(learner, intervals, labels, options).accuracy.mean).toBe(1);
      expect((await crossValidateAsync(learner, intervals, labels, options)).accuracy.mean).toBe(1);
      expect(gridSearch(learner, intervals, labels, { theta: [0.1] }, options).best.accuracy.mean).toBe(1);
    }
  });

  test("splits both bounds alike", () => {
    const { test: part } = trainTestSplit({ lower, upper }, labels);
    expect(part.X).toEqual({
      lower: part.rows.map((row) => lower[row]),
      upper: part.rows.map((row) => upper[row]),
    });
  });

  test("deals them into density-preserving folds by their centres", () => {
    const ends = X.map((row) => row.map((cell) => Math.round(64 * cell)));
    const intervals = {
      lower: ends.map((row) => row.map(() => 0)),
      upper: ends.map((row) => row.map((end) => 2 * end)),
    };
    expect(dpsFolds(intervals, y, { scale: false })).toEqual(dpsFolds(ends, y, { scale: false }));
  });
});
