import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { BoostedHyperboxes, HyperboxClassifier } from "../../src/index";
import { emptyStepRows } from "../../src/kernel/contract/boosting";
import { selectKernel } from "../../src/kernel/training";
import { customers, pairedCategories } from "../models/blend/support";
import { BACKENDS } from "../support/backends";
import { randomTable } from "../support/tables";

function randomSteps(random, rows, axisCount) {
  const stepRows = emptyStepRows(rows, axisCount);
  stepRows.steps.set(stepRows.steps.map(() => random.below(256)));
  return stepRows;
}

function randomBoxes(random, sizes, axisCount, outputs) {
  const parents = Uint8Array.from(
    sizes.flatMap((size) => Array.from({ length: size }, (_, box) => random.below(box))),
  );
  const starts = new Int32Array(sizes.length + 1);
  for (const [round, size] of sizes.entries()) starts[round + 1] = starts[round] + size;
  return {
    outputs,
    starts,
    parents,
    axes: Int32Array.from(parents, () => random.below(axisCount)),
    edges: parents.map(() => random.below(256)),
    values: new Int16Array(parents.length * outputs).map(() => random.below(2 ** 16)),
  };
}

/** The contract, word for word. */
function sumsByDefinition({ outputs, starts, axes, parents, edges, values }, { rows, stride, steps }) {
  return new Int32Array(rows * outputs).map((_, cell) => {
    const row = Math.floor(cell / outputs);
    let total = 0;
    for (const [round, first] of starts.slice(0, -1).entries()) {
      let box = 0;
      for (let cut = first + 1; cut < starts[round + 1]; cut++)
        if (parents[cut] === box && steps[axes[cut] * stride + row] > edges[cut]) box = cut - first;
      total += values[(first + box) * outputs + (cell % outputs)];
    }
    return total;
  });
}

describe.each(BACKENDS)("on %s", (backend) => {
  const kernel = selectKernel(backend);

  test.each([1, 3, 4, 9])("boxes with %i outputs sum as the contract says", (outputs) => {
    const random = new Random(outputs);
    const boxes = randomBoxes(random, [1, 2, 16, 17, 100, 256, 5], 6, outputs);
    for (const count of [1, 64, 131]) {
      const rows = randomSteps(random, count, 6);
      expect(kernel.boosting.sumBoxValues(boxes, rows)).toEqual(sumsByDefinition(boxes, rows));
    }
  });

  test.each([2, 5])(
    "the linear loss of %i classes is the log loss, and its gradient is its slope",
    (classes) => {
      const random = new Random(classes);
      const rows = randomSteps(random, 64, 2);
      const outputs = classes === 2 ? 1 : classes;
      const labels = new Int32Array(64).map(() => random.below(classes));
      const rowWeights = new Float32Array(64).map(() => random.next());
      const objective = { rows, outputs, labels, weights: rowWeights, heldWeights: new Float32Array(64) };
      const terms = { axes: Int32Array.of(0, 1), forms: Uint8Array.of(0, 100, 255, rows.steps[64], 1, 0) };
      const weights = new Float32Array(3 * outputs).map(
        (_, at) => (random.next() - 0.5) / (at % 3 === 0 ? 50 : 1),
      );
      const exactLoss = (at) =>
        labels.reduce((total, label, row) => {
          const inputs = [rows.steps[row] || 100, Number(rows.steps[64 + row] === rows.steps[64]), 1];
          const logitOf = (_, output) =>
            inputs.reduce((logit, input, term) => logit + input * at[3 * output + term], 0);
          const logits = [...(classes === 2 ? [0] : []), ...Array.from({ length: outputs }, logitOf)];
          return (
            total +
            rowWeights[row] *
              (Math.log(logits.reduce((odds, logit) => odds + Math.exp(logit), 0)) - logits[label])
          );
        }, 0);
      const gradient = new Float32Array(weights.length);
      const { loss } = kernel.boostingTrainer.fitTerms(objective, terms, (lossAt) =>
        lossAt(weights, gradient),
      );
      expect(loss / exactLoss(weights)).toBeCloseTo(1, 3);
      for (const [at, slope] of gradient.entries()) {
        const moved = (by) => exactLoss([...weights].with(at, weights[at] + by));
        expect(Math.abs(slope - (moved(1e-6) - moved(-1e-6)) / 2e-6)).toBeLessThan(
          1e-3 * (1 + Math.abs(slope)),
        );
      }
    },
  );
});

test.each([
  ["two classes", HyperboxClassifier, customers(1, 700), {}],
  ["three classes", HyperboxClassifier, customers(2, 400, 3), { seed: 5 }],
  ["projected gradients", BoostedHyperboxes, randomTable(3, { rows: 200, columns: 14, classes: 6 }), {}],
  ["pairs of categories", BoostedHyperboxes, pairedCategories(4, 1500), {}],
  ["a bin for each step", BoostedHyperboxes, customers(5, 10_000), { maxBoxes: 60 }],
])(
  "both backends save the same bytes and give the same answers with %s",
  (_, Estimator, { X, y }, options) => {
    const [wasm, js] = ["wasm", "js"].map((backend) => new Estimator({ ...options, backend }).fit(X, y));
    expect(wasm.roundCount).toBeGreaterThan(0);
    expect(Buffer.compare(wasm.save(), js.save())).toBe(0);
    expect(wasm.predictProba(X.slice(0, 100))).toEqual(js.predictProba(X.slice(0, 100)));
  },
);
