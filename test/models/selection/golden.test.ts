import { describe, expect, test } from "vitest";
import { DynamicSelection, FhDes } from "../../../src/index";
import { BACKENDS } from "../../support/backends";
import { readJson } from "../../support/golden";

const FH_OPTIONS = {
  "FH-DES-M": {},
  "FH-DES-M-wide": {},
  "FH-DES-C": { source: "correct" },
  "FH-GM": { membership: "gabrys" },
  "FH-GC": { source: "correct", membership: "gabrys" },
};

/** Each member is a softmax over linear scores. */
function poolOf({ weights, biases }) {
  return weights.map((planes, member) => {
    const predictProba = (X) =>
      X.map((row) => {
        const odds = planes.map((plane, label) =>
          Math.exp(plane.reduce((sum, weight, at) => sum + weight * row[at], biases[member][label])),
        );
        return odds.map((value) => value / odds.reduce((a, b) => a + b));
      });
    return {
      predictProba,
      predict: (X) => predictProba(X).map((shares) => shares.indexOf(Math.max(...shares))),
    };
  });
}

describe.each(BACKENDS)("golden vectors on %s", (backend) => {
  describe.each(["d2k2", "d5k3", "d8k4", "edge"])("%s", (file) => {
    const golden = readJson(`des/${file}`);
    const { dsel, test: queries, theta, k } = golden;

    test.each(Object.entries(golden.methods))("%s", (name, expected) => {
      const isFh = name in FH_OPTIONS;
      const shared = { pool: isFh ? "precomputed" : poolOf(golden.pool), scale: false, backend };
      const answers = (part) => (isFh ? { predictions: part.predictions } : undefined);
      const model = isFh
        ? new FhDes({ ...shared, ...FH_OPTIONS[name], theta, mu: expected.mu })
        : new DynamicSelection({ ...shared, k, method: name === "Oracle" ? "majority" : name.toLowerCase() });
      model.fit(dsel.x, dsel.y, answers(dsel));
      expect(model.backend).toBe(backend);
      const labels =
        name === "Oracle" ? model.oracle(queries.x, queries.y) : model.predict(queries.x, answers(queries));
      expect(labels).toEqual(expected.labels);

      if (isFh) {
        const boxes = golden.boxes[FH_OPTIONS[name].source ? "C" : "M"];
        const { starts, lower, upper } = model.fitted.scorer.cover;
        expect([...starts.subarray(1)].map((end, member) => end - starts[member])).toEqual(
          boxes.map((own) => own.lower.length),
        );
        expect([[...lower], [...upper]]).toEqual(
          ["lower", "upper"].map((side) => boxes.flatMap((own) => own[side].flat())),
        );
      }
      if (expected.totals) {
        expect(model.fitted.scorer.state.metaTotals).toEqual(
          expected.totals.map((sums, target) => [expected.examples[target], ...sums]),
        );
      }
      for (const [row, { competence, selected }] of model.select(queries.x, answers(queries)).entries()) {
        if (!expected.competence) break;
        const errors = competence.map((value, member) => Math.abs(value - expected.competence[row][member]));
        expect(Math.max(...errors)).toBeLessThan(name === "META-DES" ? 1e-4 : 1e-6);
        // Where a method selects none, the whole pool votes.
        const wanted = expected.selected[row].includes(1) ? expected.selected[row] : selected.map(() => 1);
        expect(selected.map(Number)).toEqual(wanted);
      }
    });
  });
});
