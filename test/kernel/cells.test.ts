import { expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { IolGfmm, load, OnlineGfmm, RandomHyperboxes } from "../../src/index";
import { selectKernel } from "../../src/kernel/training";
import { WasmKernel } from "../../src/kernel/wasm/kernel";
import { randomTable } from "../support/tables";

const SHAPES = {
  "smooth values": { shape: (value) => value },
  "a coarse lattice": { shape: (value) => Math.round(value * 12) },
  "a fine lattice": { shape: (value) => Math.round(value * 200) },
  "a heavy tail": { shape: (value) => Math.exp(6 * value) },
  "missing cells": { shape: (value, random) => (random.next() < 0.02 ? null : value) },
  categories: { shape: (value) => `c${Math.round(value * 14)}` },
  "unscaled values around 0": { shape: (value) => Math.round((value - 0.5) * 90) / 60, scale: false },
  "unscaled values far from 0": { shape: (value) => value - 30_000, scale: false },
  "unscaled values far apart": { shape: (value) => 20 * value, scale: false },
};

/** A model on a kernel of its own, that has been asked often enough to have cells. */
function seasoned(Kind, options, X, y) {
  const kernel = new WasmKernel(selectKernel("wasm").module);
  const model = new (class extends Kind {
    get kernel() {
      return kernel;
    }
  })(options).fit(X, y);
  model.predict(X.slice(0, 50));
  const treeBytes = kernel.workspace.cache.bytes;
  // Small batches, in which no duplicates are sought.
  for (let row = 0; row < 2 * X.length; row += 50) model.predict(X.slice(row % X.length).slice(0, 50));
  return { model, cellBytes: kernel.workspace.cache.bytes - treeBytes };
}

function queriesFor(X, table) {
  const random = new Random(1);
  const nudged = X.slice(0, 200).map((row) =>
    row.map((cell) =>
      typeof cell === "number" && random.next() < 0.3 ? cell + (-2) ** (random.below(30) - 20) : cell,
    ),
  );
  return [...randomTable(99, { ...table, rows: 500 }).X, ...X.slice(0, 200), ...nudged];
}

test.each(Object.entries(SHAPES))("cells change no answer on %s", (_, { shape, scale = true }) => {
  for (const columns of [1, 2, 3, 4, 5, 8, 9, 12]) {
    const table = { rows: 1500, columns, classes: 4, shape };
    const { X, y } = randomTable(columns, table);
    const { model } = seasoned(columns === 3 ? OnlineGfmm : IolGfmm, { theta: 0.05, scale }, X, y);
    const queries = queriesFor(X, table);
    const expected = load(model.save(), { backend: "js" }).predict(queries);
    expect(queries.map((row) => model.predictOne(row))).toEqual(expected);
    expect(model.predict(queries)).toEqual(expected);
    // A vote needs only the winner's class, but an explanation needs the very box.
    const { encoder, scorer } = model.fitted;
    const samples = scorer.prepare(encoder.encode(model.read(queries), 0, queries.length));
    expect(model.kernel.listWinners(scorer.voters, samples)).toEqual(
      selectKernel("js").listWinners(scorer.voters, samples),
    );
  }
});

test.each([2, 3, 40])("an ensemble of %i classes earns its cells, and its votes stay the same", (classes) => {
  const table = { rows: 2000, columns: 9, classes };
  const { X, y } = randomTable(1, table);
  const { model, cellBytes } = seasoned(RandomHyperboxes, { preset: "paper", estimators: 12 }, X, y);
  expect(cellBytes).toBeGreaterThan(20 * model.boxCount);
  const queries = queriesFor(X, table);
  expect(model.predictProba(queries)).toEqual(load(model.save(), { backend: "js" }).predictProba(queries));
});
