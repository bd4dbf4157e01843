import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { BoostedHyperboxes, HyperboxClassifier } from "../../src/index";
import { emptyStepRows } from "../../src/kernel/contract/boosting";
import { pointsOf } from "../../src/kernel/contract/samples";
import { selectKernel } from "../../src/kernel/training";
import { customers, pairedCategories } from "../models/blend/support";
import { BACKENDS } from "../support/backends";
import { randomTable } from "../support/tables";

const SAME_STEPS = {
  kind: "number",
  knots: Float32Array.of(0, 255),
  steps: Uint8Array.of(0, 255),
  missingStep: 0,
};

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
    values: new Int8Array(parents.length * outputs).map(() => random.below(256)),
    unit: 1,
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

test("the backends give numbers the same steps, for any count of knots and rows", () => {
  const random = new Random(3);
  for (let trial = 0; trial < 200; trial++) {
    const knots = new Float32Array(1 + (trial % 40)).map((_, at) => at + random.next() / 2);
    const steps = new Uint8Array(knots.length).map(() => random.below(256)).sort();
    const cellOf = () => [Number.NaN, knots[random.below(knots.length)]][random.below(6)];
    const values = new Float32Array(1 + random.below(21)).map(
      () => cellOf() ?? (knots.length + 2) * random.next() - 1,
    );
    const grid = [{ kind: "number", column: 0, missingStep: 7, knots, steps }];
    const [first, second] = BACKENDS.map((backend) =>
      selectKernel(backend).boosting.toSteps(grid, pointsOf(values, values.length)),
    );
    expect(first).toEqual(second);
  }
});

describe.each(BACKENDS)("on %s", (backend) => {
  const kernel = selectKernel(backend);

  const sumsOf = (boosted, { rows, stride, steps }) => {
    const grid = Array.from({ length: steps.length / stride }, (_, column) => ({ ...SAME_STEPS, column }));
    const cells = new Float32Array(rows * grid.length).map(
      (_, cell) => steps[Math.floor(cell / rows) * stride + (cell % rows)],
    );
    const sums = new Float64Array(rows * boosted.outputs);
    kernel.boosting.addLogits({ grid, boosted, linear: null }, pointsOf(cells, rows), sums, sums);
    return Int32Array.from(sums);
  };

  test.each([
    [1, 6],
    [3, 17],
    [4, 256],
    [9, 257],
  ])("boxes with %i outputs on %i axes sum as the contract says", (outputs, axisCount) => {
    const random = new Random(outputs);
    const sizes = Array.from({ length: 70 }, (_, round) => 1 + ((round * 9) % 64));
    const boxes = randomBoxes(random, sizes, axisCount, outputs);
    for (const count of [1, 3, 31, 32, 131, 600]) {
      const rows = randomSteps(random, count, axisCount);
      expect(sumsOf(boxes, rows)).toEqual(sumsByDefinition(boxes, rows));
    }
  });

  test.each([-128, 127])("many rounds of the value %i do not overflow", (value) => {
    const random = new Random(1);
    const boxes = randomBoxes(random, new Array(600).fill(3), 2, 1);
    boxes.values.fill(value);
    for (const count of [1, 40])
      expect([...sumsOf(boxes, randomSteps(random, count, 2))]).toEqual(new Array(count).fill(600 * value));
  });

  test("numbers, categories and pairs take their steps", () => {
    const scale = { kind: "number", column: 0, missingStep: 7 };
    const grid = [
      { ...scale, knots: Float32Array.of(-1, 1, 2), steps: Uint8Array.of(40, 60, 200) },
      { ...scale, knots: Float32Array.of(1), steps: Uint8Array.of(99) },
      { kind: "category", column: 1, tables: [Uint8Array.of(10, 11, 12, 13), Uint8Array.of(20, 21, 22, 23)] },
      {
        kind: "pair",
        column: 1,
        other: 2,
        starts: Int32Array.of(0, 0, 0, 2, 3),
        others: Int32Array.of(2, 5, 2),
        tables: [Uint8Array.of(30, 31, 32, 33)],
      },
    ];
    const columns = [
      [-9, 0, 1.5, 2, Number.NaN],
      [2, 2, 3, 0, 8],
      [5, 3, 2, 2, 2],
    ];
    const { stride, steps } = kernel.boosting.toSteps(grid, pointsOf(Float32Array.from(columns.flat()), 5));
    expect([0, 1, 2, 3, 4].map((axis) => [...steps.subarray(axis * stride, axis * stride + 5)])).toEqual([
      [40, 50, 130, 200, 7],
      [99, 99, 99, 99, 7],
      [12, 12, 13, 10, 11],
      [22, 22, 23, 20, 21],
      [31, 33, 32, 33, 33],
    ]);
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
