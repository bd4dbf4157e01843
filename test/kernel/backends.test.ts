import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Random } from "../../src/core/random";
import {
  Agglo2,
  AggloSm,
  Efmnn,
  HyperboxBagging,
  IolGfmm,
  Knefmnn,
  load,
  OnlineGfmm,
  RandomHyperboxes,
  Rfmnn,
} from "../../src/index";
import { SIMILARITIES } from "../../src/kernel/contract/training";
import { ScanningEditor } from "../../src/kernel/js/editor";
import { selectKernel } from "../../src/kernel/training";
import { WasmKernel } from "../../src/kernel/wasm/kernel";
import { LEARNERS } from "../../src/learning/rules/catalog";
import { randomTable } from "../support/tables";

const TABLES = {
  "smooth values": { rows: 900, columns: 5 },
  "one feature": { rows: 1500, columns: 1, classes: 2 },
  "duplicate rows": { rows: 600, columns: 2, shape: (value) => Math.round(value * 3) },
  "an integer grid": { rows: 1200, columns: 4, shape: (value) => Math.round(value * 10) },
  "100 classes": { rows: 1200, columns: 6, classes: 100 },
  "many features": { rows: 200, columns: 70 },
  "a heavy tail": { rows: 900, columns: 3, shape: (value) => Math.exp(6 * value) },
  "missing cells": { rows: 700, columns: 4, shape: (value, random) => (random.next() < 0.2 ? null : value) },
  categories: { rows: 500, columns: 5, shape: (value) => `c${Math.round(value * 6)}` },
};

/** New rows, training rows, and rows from just outside the range to far beyond it. */
function queriesFor(X, seed, shape) {
  const random = new Random(seed);
  const far = X.slice(0, 60).map((row) =>
    row.map((cell) =>
      typeof cell === "number" && random.next() < 0.5 ? cell - (-3) ** random.below(40) : cell,
    ),
  );
  return [
    ...randomTable(seed + 100, { ...shape, rows: 120 }).X,
    ...X.slice(0, 60),
    ...far,
    X[0].map(() => null),
  ];
}

function expectSameModels(create, shape, seed) {
  const { X, y } = randomTable(seed, shape);
  const [wasm, js] = ["wasm", "js"].map((backend) => create(backend).fit(X, y));
  expect([wasm.backend, js.backend]).toEqual(["wasm", "js"]);
  expect(Buffer.compare(wasm.save(), js.save())).toBe(0);
  const queries = queriesFor(X, seed, shape);
  const labels = js.predict(queries);
  expect(wasm.predict(queries)).toEqual(labels);
  expect(wasm.predictProba(queries)).toEqual(js.predictProba(queries));
  expect(wasm.memberships(queries)).toEqual(js.memberships(queries));
  // A fresh copy scans at first and builds its index part of the way through.
  const copy = load(wasm.save());
  expect(queries.toReversed().map((row) => copy.predictOne(row))).toEqual(labels.toReversed());
}

describe.each(Object.entries(TABLES))("both backends agree on %s", (_, shape) => {
  test.each([1, 2, 3, 4, 5, 6])("IolGfmm, seed %i", (seed) => {
    const random = new Random(seed);
    const theta = [0.02, 0.1, 0.3, 1][seed % 4];
    const gamma = [1, 7.3, Array.from({ length: shape.columns }, () => 0.2 + 5 * random.next())][seed % 3];
    expectSameModels((backend) => new IolGfmm({ theta, gamma, backend }), shape, seed);
  });

  test.each(Object.keys(LEARNERS).filter((name) => name !== "iol-gfmm"))("%s", (name) => {
    for (const seed of [1, 2]) {
      const gamma = seed === 1 ? 1 : Array.from({ length: shape.columns }, (_, column) => 0.7 + column);
      const similarity = SIMILARITIES[(shape.rows / 100 + seed) % 4];
      const learner = name.includes("agglo") ? { name, similarity, minSimilarity: 0.4 * (2 - seed) } : name;
      const options = { learner, gamma, theta: 0.15 * seed, estimators: 1, sampleRate: 1 };
      expectSameModels(
        (backend) => new HyperboxBagging({ ...options, backend }),
        { ...shape, rows: Math.min(shape.rows, 400) },
        seed,
      );
    }
  });

  test("the default ensemble", () => {
    const smaller = { ...shape, rows: Math.min(shape.rows, 500) };
    expectSameModels((backend) => new RandomHyperboxes({ estimators: 8, backend }), smaller, 1);
  });

  test.each([1, 2])("the paper's ensemble, seed %i", (seed) => {
    expectSameModels(
      (backend) => new RandomHyperboxes({ preset: "paper", estimators: 12, seed, backend }),
      shape,
      seed,
    );
  });
});

test("both backends agree on trees several levels deep", () => {
  expectSameModels(
    (backend) => new IolGfmm({ theta: 0.02, backend }),
    { rows: 14_000, columns: 3, classes: 1 },
    1,
  );
  expectSameModels((backend) => new IolGfmm({ backend }), { rows: 14_000, columns: 2, classes: 2 }, 1);
});

describe.each([Agglo2, AggloSm])("both backends agree where %o repacks its trees", (Learner) => {
  const rows = 1600;

  test.each([
    "smooth values",
    "one feature",
    "an integer grid",
    "100 classes",
    "many features",
    "a heavy tail",
  ])("on %s", (name) => {
    expectSameModels(
      (backend) => new Learner({ theta: 0.4, gamma: 1.2, backend }),
      { ...TABLES[name], rows },
      1,
    );
  });

  test("with 20 classes, most of whose boxes merge", () => {
    const { X } = randomTable(1, { rows: 3000, columns: 3, classes: 1 });
    const y = X.map(([a, b]) => Math.floor(10 * (a + b)));
    const [wasm, js] = ["wasm", "js"].map((backend) => new Learner({ theta: 0.3, backend }).fit(X, y).save());
    expect(Buffer.compare(wasm, js)).toBe(0);
  });

  test("with a few unset cells and unlabelled rows", () => {
    const shape = (value, random) => (random.next() < 0.002 ? null : value);
    const { X, y } = randomTable(1, { rows, columns: 3, shape });
    const partly = y.map((label, row) => (row % 100 === 0 ? null : label));
    const [wasm, js] = ["wasm", "js"].map((backend) =>
      new Learner({ theta: 0.2, backend }).fit({ lower: X, upper: X }, partly).save(),
    );
    expect(Buffer.compare(wasm, js)).toBe(0);
  });
});

test.each([Efmnn, Knefmnn, Rfmnn])("asking first whether any box fits changes nothing for %o", (Learner) => {
  const fitAll = (backend) =>
    Object.values(TABLES).map((shape) => {
      const { X, y } = randomTable(1, { ...shape, rows: 300 });
      return Buffer.from(new Learner({ theta: 0.2, gamma: 6, backend }).fit(X, y).save()).toString("hex");
    });
  const alwaysFits = vi.spyOn(ScanningEditor.prototype, "nearestGrowable").mockReturnValue(0);
  onTestFinished(() => alwaysFits.mockRestore());
  expect(fitAll("wasm")).toEqual(fitAll("js"));
  expect(alwaysFits).toHaveBeenCalled();
});

test("the scan-only kernel of the benchmark gives the same model", () => {
  const scanning = new WasmKernel(selectKernel("wasm").module, false);
  class Scanning extends IolGfmm {
    get kernel() {
      return scanning;
    }
  }
  expectSameModels(
    (backend) => new (backend === "wasm" ? Scanning : IolGfmm)({ backend }),
    TABLES["smooth values"],
    1,
  );
});

test.each([4, 7, 13])("both backends agree where the search starts on rounded boxes: %i axes", (columns) => {
  const shapes = [
    (value) => value,
    (value) => Math.round(value * 15),
    (value) => Math.round(value * 253.44) / 253.44,
    (value) => value ** 6,
  ];
  for (const [seed, shape] of shapes.entries()) {
    expectSameModels(
      (backend) => new IolGfmm({ theta: 0.08, backend }),
      { rows: 2500, columns, shape },
      seed,
    );
  }
});

test("both backends agree on deep trees on the grid", () => {
  const shape = { rows: 14_000, columns: 4, classes: 2 };
  const { X, y } = randomTable(1, shape);
  const wasm = new RandomHyperboxes({ estimators: 3, sampleRate: 0.9, theta: 0.01 }).fit(X, y);
  const js = load(wasm.save(), { backend: "js" });
  const queries = queriesFor(X, 1, shape);
  expect(Math.max(...wasm.members.map(({ boxCount }) => boxCount))).toBeGreaterThan(2 * 33 * 64);
  expect(wasm.predictProba(queries)).toEqual(js.predictProba(queries));
  expect(wasm.predict(queries)).toEqual(js.predict(queries));
  // Too few rows for a sweep.
  expect(wasm.predictProba(queries.slice(0, 30))).toEqual(js.predictProba(queries.slice(0, 30)));
});

test.each([
  [1, 2, (value) => value],
  [3, 3, (value) => Math.round(value * 9)],
  [6, 4, (value) => value],
  [9, 30, (value) => Math.round(value * 15)],
  [20, 7, (value) => Math.exp(4 * value)],
])("both backends agree on the grid at any batch size: %i columns, %i classes", (columns, classes, shape) => {
  const table = { rows: 2000, columns, classes, shape };
  const { X, y } = randomTable(columns, table);
  // Most members never see this class.
  y[0] = y[0] + 1000;
  const wasm = new RandomHyperboxes({ estimators: 4, theta: 0.05 }).fit(X, y);
  const far = X.slice(0, 50).map((row, at) => row.map((cell) => cell * (at - 25)));
  const queries = [...far, ...randomTable(99, { ...table, rows: 500 }).X, ...X.slice(0, 50)];
  const js = load(wasm.save(), { backend: "js" });
  const [probabilities, labels] = [js.predictProba(queries), js.predict(queries)];
  for (const rows of [600, 1, 39, 40, 49, 64, 65, 255, 256, 257]) {
    expect(wasm.predictProba(queries.slice(-rows))).toEqual(probabilities.slice(-rows));
    expect(wasm.predict(queries.slice(0, rows))).toEqual(labels.slice(0, rows));
  }
});

test.each([IolGfmm, OnlineGfmm, Agglo2, AggloSm])("both backends agree on uncertain rows: %o", (Learner) => {
  for (const seed of [1, 2, 3, 4]) {
    const shape = (value, random) => (random.next() < 0.04 * seed ? null : Math.round(value * 30));
    const { X: lower, y } = randomTable(seed, { rows: 300, columns: 3, shape });
    const X = {
      lower,
      upper: lower.map((row, at) => row.map((cell) => (cell === null ? null : cell + (at % 3)))),
    };
    const partly = y.map((label, row) => (row % 5 < seed ? null : label));
    const [wasm, js] = ["wasm", "js"].map((backend) => new Learner({ theta: 0.25, backend }).fit(X, partly));
    expect(Buffer.compare(wasm.save(), js.save())).toBe(0);
    expect(wasm.predict(X)).toEqual(js.predict(X));
  }
});
