// The papers' protocol fits every method on one pool, trained once on rows that are already scaled.

import { classesOf, classNumbers } from "../../src/data/labels";
import {
  DynamicSelection,
  type DynamicSelectionOptions,
  FhDes,
  type FhDesOptions,
  type Label,
} from "../../src/index";
import { pointsOf } from "../../src/kernel/contract/samples";
import { selectKernel } from "../../src/kernel/training";
import { neighbourAlgorithm } from "../../src/models/selection/dynamic-selection";
import { fhDesAlgorithm } from "../../src/models/selection/fh-des";
import { PerceptronPool } from "../../src/models/selection/fitted/pool";
import { poolRowsOf, trainPerceptrons } from "../../src/models/selection/train-perceptrons";
import { finish } from "../../src/workers/steps";

export function asPoints(X: readonly ArrayLike<unknown>[]) {
  const values = new Float32Array(X.length * X[0].length).map((_, cell) =>
    Number(X[cell % X.length][Math.floor(cell / X.length)]),
  );
  return pointsOf(values, X.length);
}

export function sharedPool(X: readonly ArrayLike<unknown>[], y: ArrayLike<Label>, seed = 0) {
  const classes = classesOf(y);
  const rows = poolRowsOf(asPoints(X), classNumbers(y, classes), classes.length);
  const perceptrons = finish(trainPerceptrons(rows, 100, seed, 1), selectKernel());
  const pool = new PerceptronPool(perceptrons, classes);
  const shared = { pool: "precomputed", scale: false } as const;
  class SharedFhDes extends FhDes {
    protected override algorithm = fhDesAlgorithm(this.options, () => pool);
  }
  class SharedSelection extends DynamicSelection {
    protected override algorithm = neighbourAlgorithm(this.options, () => pool);
  }
  return {
    perceptrons,
    fhDes: (options: FhDesOptions = {}): FhDes => new SharedFhDes({ ...options, ...shared }),
    selection: (options: DynamicSelectionOptions): DynamicSelection =>
      new SharedSelection({ ...options, ...shared }),
  };
}
