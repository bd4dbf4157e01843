// Files written by released versions. They are never written again: every later release must open them whole.

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../src/index";
import { load as loadPredictor } from "../../src/predict";
import { BACKENDS } from "../support/backends";

const read = (path) => readFileSync(new URL(`../released/${path}`, import.meta.url));
const first = JSON.parse(read("format-1/expected.json"));
const calls = JSON.parse(read("format-1-calls/expected.json"));

/** The outside pool that the selection models were fitted with. */
const pool = calls.limits.map(([light, heavy]) => ({
  predict: (X) => X.map(({ weight }) => calls.kinds[(weight > light) + (weight > heavy)]),
}));
const predictions = calls.rows.map((row) => pool.map((member) => member.predict([row])[0]));

describe.each(BACKENDS)("on %s", (backend) => {
  test.each(Object.entries(first.models))(
    "%s of format 1 opens whole",
    (name, { kind, options, boxCount, probabilities }) => {
      const file = read(`format-1/${name}.hbx`);
      const model = load(file, { backend });
      expect(model).toMatchObject({ kind, options, boxCount, targetName: "fruit" });
      for (const opened of [model, loadPredictor(file, { backend })]) {
        expect(opened.predictProba(first.rows)).toEqual(probabilities);
        expect(opened.predict(first.rows)).toEqual(calls.firstLabels[name]);
      }
      if (model.partialFit) expect(model.partialFit(first.rows, first.labels).classes).toContain("quince");
    },
  );

  test.each(Object.entries(calls.models))("%s of format 1 gives its old answers", (name, expected) => {
    const file = read(`format-1-calls/${name}.hbx`);
    const options = { backend, pool: name.endsWith("outside") ? pool : undefined };
    const given = name.endsWith("precomputed") ? { predictions } : undefined;
    const model = load(file, options);
    for (const opened of [model, loadPredictor(file, options), load(model.save(), options)]) {
      expect(opened.kind).toBe(expected.kind);
      expect(opened.predict(calls.rows, given)).toEqual(expected.labels);
      expect(opened.predictProba(calls.rows, given)).toEqual(expected.probabilities);
    }
  });

  test.each(Object.entries(calls.models).filter(([, { margins }]) => margins))(
    "%s of format 1 still knows which rows each member did not see",
    (name, { outOfBag, margins, importances }) => {
      const model = load(read(`format-1-calls/${name}.hbx`), { backend });
      expect(model.outOfBag).toMatchObject(outOfBag);
      expect(model.margins(calls.train.X, calls.train.y)).toEqual(margins);
      expect(model.featureImportances(calls.train.X, calls.train.y)).toEqual(importances);
    },
  );
});
