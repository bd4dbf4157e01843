// An accelerator changes no result, so each test here checks that it ran, and that the result is the plain one.

import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { Agglo2, Efmnn, IolGfmm, load, RandomHyperboxes, Rfmnn } from "../../src/index";
import { selectKernel } from "../../src/kernel/training";
import { WasmEditor } from "../../src/kernel/wasm/editor";
import { randomTable } from "../support/tables";

const source = readFileSync(new URL("../../assembly/core/counters.ts", import.meta.url), "utf8");
const COUNTERS = source.match(/enum Counter \{([^}]*)\}/)[1].match(/\w+/g);

/** How far each counter rises during `work`. */
function usesDuring(work) {
  const { usesOf } = selectKernel("wasm").workspace.wasm;
  const before = COUNTERS.map((_, counter) => usesOf(counter));
  work();
  return Object.fromEntries(COUNTERS.map((name, counter) => [name, (usesOf(counter) - before[counter]) | 0]));
}

function usesInFit(Kind, options, { X, y }) {
  const [wasm, js] = ["wasm", "js"].map((backend) => new Kind({ ...options, backend }));
  const uses = usesDuring(() => wasm.fit(X, y));
  expect(Buffer.compare(wasm.save(), js.fit(X, y).save())).toBe(0);
  return uses;
}

/** In a batch of 500 new rows, after `earlierBatches` like it. */
function usesInBatch(model, shape, earlierBatches = 0) {
  const { X, y } = randomTable(1, { rows: 2000, ...shape });
  const rows = randomTable(2, { rows: 500, ...shape }).X;
  model.fit(X, y);
  for (let batch = 0; batch < earlierBatches; batch++) model.predict(rows);
  const expected = load(model.save(), { backend: "js" }).predictProba(rows);
  const labels = load(model.save(), { backend: "js" }).predict(rows);
  const uses = usesDuring(() => expect(model.predict(rows)).toEqual(labels));
  expect(model.predictProba(rows)).toEqual(expected);
  return uses;
}

test("the byte filter proves most winners among many axes", () => {
  expect(usesInBatch(new IolGfmm(), { columns: 20 }).filteredRows).toBeGreaterThan(400);
});

test("rows that look the same share one search", () => {
  const shape = (value) => Math.round(2 * value);
  expect(usesInBatch(new IolGfmm(), { columns: 2, shape }).duplicateRows).toBeGreaterThan(400);
});

test.each([1, 4])(
  "cells on %i axes are built only once earned, are prefetched, and answer most rows",
  (columns) => {
    expect(usesInBatch(new IolGfmm({ theta: 0.002 }), { columns }).cellRows).toBe(0);
    const { cellRows, prefetches } = usesInBatch(new IolGfmm({ theta: 0.002 }), { columns }, 8);
    expect(cellRows).toBeGreaterThan(400);
    expect(prefetches).toBe(1);
  },
);

test("the default model's batches are swept", () => {
  expect(
    usesInBatch(new RandomHyperboxes({ estimators: 4 }), { columns: 6 }).sweptRows,
  ).toBeGreaterThanOrEqual(500);
});

test("one-pass learning stays on the bitmap index while it is selective", () => {
  const { bitmapQueries, handOvers } = usesInFit(IolGfmm, {}, randomTable(1, { rows: 1000, columns: 6 }));
  expect(bitmapQueries).toBeGreaterThan(1000);
  expect(handOvers).toBe(0);
});

test.each([
  ["it is full", { theta: 0.01 }, { rows: 8400, columns: 4 }],
  ["it lets too many boxes through", { theta: 0.6 }, { rows: 2500, columns: 3 }],
  [
    "a cell is missing",
    {},
    { rows: 1000, columns: 4, shape: (value, random) => (random.below(1000) ? value : null) },
  ],
])("the bitmap index hands its boxes over to the trees once %s", (_, options, shape) => {
  const { bitmapQueries, handOvers } = usesInFit(IolGfmm, options, randomTable(1, shape));
  expect(bitmapQueries).toBeGreaterThan(0);
  expect(handOvers).toBe(1);
});

test("a rival that blocked one box rules out others", () => {
  const table = randomTable(1, { rows: 1000, columns: 2 });
  expect(usesInFit(IolGfmm, { theta: 0.3 }, table).blockedLanes).toBeGreaterThan(1000);
});

test("merging repacks its trees", () => {
  const table = randomTable(1, { rows: 3000, columns: 2, classes: 1 });
  expect(usesInFit(Agglo2, {}, table).repacks).toBeGreaterThan(1);
});

test.each([Efmnn, Rfmnn])("%o ranks no boxes for a row that none can take in", (Learner) => {
  const rankings = vi.spyOn(WasmEditor.prototype, "nearestBySum");
  onTestFinished(() => rankings.mockRestore());
  const { X, y } = randomTable(1, { rows: 300, columns: 20 });
  expect(new Learner({ backend: "wasm" }).fit(X, y).boxCount).toBe(300);
  expect(rankings).not.toHaveBeenCalled();
});
