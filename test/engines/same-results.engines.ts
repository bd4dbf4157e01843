// Firefox and JavaScriptCore must give the model bytes, labels and probabilities that Node gives in the same run.

import { createHash } from "node:crypto";
import { beforeAll, describe, expect, test } from "vitest";
import { waveform } from "../../bench/support/generated";
import { SHAPES } from "../../examples/playground/sketch/shapes";
import { customers } from "../models/blend/support";
import { ENGINES, runIn } from "./launch";

const MODELS = [
  "HyperboxClassifier",
  "BoostedHyperboxes",
  "RandomHyperboxes",
  "RandomHyperboxes (paper)",
  "FhDes",
];
const spirals = SHAPES.Spirals();

// They are drawn here, since Math.log and Math.cos differ between engines.
const TABLES = {
  numbers: { ...waveform(600), unseen: waveform(300, 2).X },
  mixed: { ...customers(1, 1500), unseen: customers(2, 300).X },
  spirals: {
    X: spirals.map(({ x, y }) => [x, y]),
    y: spirals.map(({ label }) => label),
    unseen: spirals.map(({ x, y }) => [y, x]),
  },
};

const digest = (text) => createHash("sha256").update(text).digest("hex");

function digestsOf(byTable) {
  return Object.entries(byTable).map(([table, { file, labels, probabilities }]) => ({
    table,
    file: digest(file),
    labels: digest(labels),
    probabilities: digest(probabilities),
  }));
}

let inNode = null;
beforeAll(async () => {
  inNode = await runIn(ENGINES.Node, TABLES);
});

test("Node's results cover every model, every part of the blend, and several labels", () => {
  expect(Object.keys(inNode.auto)).toEqual(MODELS);
  const parts = Object.values(inNode.auto.HyperboxClassifier).flatMap(({ parts }) => parts);
  expect(new Set(parts)).toEqual(new Set(["boosted", "linear", "nearest"]));
  for (const { labels } of Object.values(inNode.auto).flatMap(Object.values))
    expect(new Set(labels.split(",")).size).toBeGreaterThan(1);
});

const BY_DEFAULT = ["by default, on WebAssembly", "auto", "wasm"];
const IN_TYPESCRIPT = ["on pure TypeScript", "js", "js"];

describe.each([
  ["Firefox", [BY_DEFAULT, IN_TYPESCRIPT, ["with fitAsync, on WebAssembly", "workers", "wasm"]]],
  ["JavaScriptCore", [BY_DEFAULT, IN_TYPESCRIPT]],
])("%s", (engine, ways) => {
  let found = null;
  beforeAll(async () => {
    found = await runIn(ENGINES[engine], TABLES);
  });

  describe.each(ways)("%s", (_, way, backend) => {
    test.each(MODELS)("%s runs on that backend, and equals Node's", (name) => {
      const used = Object.values(found[way][name]).flatMap(({ backends }) => backends);
      expect(new Set(used)).toEqual(new Set([backend]));
      expect(digestsOf(found[way][name])).toEqual(digestsOf(inNode.auto[name]));
    });

    if (way === "workers")
      test.each(MODELS)("%s has workers train it", (name) => {
        expect(Math.max(...Object.values(found[way][name]).map(({ workers }) => workers))).toBeGreaterThan(0);
      });
  });
});
