// The contributions of a blend are the sums of those of its parts.

import { sum } from "../../core/arrays";
import type { Fitted } from "../../fitted/scorer";
import { type Attribution, contrastOf, remembering } from "../../inspect/explain/contributions";
import { attributeScores } from "../../inspect/explain/member-contributions";
import { FORM_BYTES, type LinearModel, type StepRows } from "../../kernel/contract/boosting";
import type { Kernel } from "../../kernel/contract/prediction";
import { axisCountOf, columnsOf, type StepGrid } from "../../kernel/contract/step-grid";
import { readTerm } from "../../kernel/js/boosting";
import { shapleyValues } from "../../kernel/shapley";
import type { BoostedPart } from "../boosted/fitted/boxes";
import type { Blend, Layer } from "./fitted/blend";
import { shapleyRoundsOf } from "./shapley-rounds";
import { drawEncodedStandIns } from "./stand-ins";

/** The shares of the categories are taken from this many stand-in rows, or fewer if they are wide. */
const MOST_STAND_INS = 2048;
const MOST_STAND_IN_CELLS = 2 ** 18;

/** A part that reads the grid. Its players are the grid's features. */
interface GridAttribution {
  readonly baseline: number;
  /** Row by row and feature by feature. */
  valuesOf(rows: StepRows): Float64Array;
}

function featureNumbersByAxis(grid: StepGrid): number[] {
  return grid.flatMap((feature, number) => new Array<number>(axisCountOf(feature)).fill(number));
}

function attributeBoxes(
  kernel: Kernel,
  grid: StepGrid,
  part: BoostedPart,
  factors: readonly number[],
): GridAttribution {
  const { rounds, baseline } = shapleyRoundsOf(part, featureNumbersByAxis(grid), factors);
  return { baseline, valuesOf: (rows) => shapleyValues(kernel, rounds, rows) };
}

/** A slope's form holds its mean over the training rows, as the step of a missing cell. An indicator's has to be estimated. */
function meanOfTerm(linear: LinearModel, term: number, standIns: StepRows): number {
  const [, value, mask] = linear.forms.subarray(FORM_BYTES * term);
  if (mask > 0) return value;
  const values = new Uint8Array(standIns.stride);
  readTerm(linear, term, standIns, values);
  return sum(values.subarray(0, standIns.rows)) / standIns.rows;
}

/** The Shapley value of a term is its weight times its distance from its mean. */
function attributeTerms(
  grid: StepGrid,
  linear: LinearModel,
  factors: readonly number[],
  standIns: StepRows,
): GridAttribution {
  const { axes } = linear;
  const weightOf = (term: number) =>
    sum(factors.map((factor, output) => factor * linear.weights[output * (axes.length + 1) + term]));
  const features = featureNumbersByAxis(grid);
  const terms = Array.from(axes, (axis, term) => {
    return { feature: features[axis], weight: weightOf(term), mean: meanOfTerm(linear, term, standIns) };
  });
  return {
    baseline: weightOf(axes.length) + sum(terms.map(({ weight, mean }) => weight * mean)),
    valuesOf(rows) {
      const [values, inputs] = [new Float64Array(rows.rows * grid.length), new Uint8Array(rows.stride)];
      for (const [term, { feature, weight, mean }] of terms.entries()) {
        readTerm(linear, term, rows, inputs);
        for (let row = 0; row < rows.rows; row++)
          values[row * grid.length + feature] += weight * (inputs[row] - mean);
      }
      return values;
    },
  };
}

/** A pair of columns gives half of its value to each. */
function addByColumn(values: Float64Array, width: number, grid: StepGrid, byFeature: Float64Array): void {
  for (const [number, feature] of grid.entries()) {
    const columns = columnsOf(feature);
    for (const column of columns) {
      for (let cell = column, at = number; cell < values.length; cell += width, at += grid.length)
        values[cell] += byFeature[at] / columns.length;
    }
  }
}

function attributeLayer(
  kernel: Kernel,
  fitted: Fitted<Blend>,
  { grid, boosted, linear }: Layer,
  factors: readonly number[],
): Attribution {
  const width = fitted.encoder.columns.length;
  const parts = boosted ? [attributeBoxes(kernel, grid, boosted, factors)] : [];
  if (linear) {
    const standIns = drawEncodedStandIns(
      fitted,
      Math.min(MOST_STAND_INS, Math.ceil(MOST_STAND_IN_CELLS / width)),
    );
    parts.push(attributeTerms(grid, linear, factors, kernel.boosting.toSteps(grid, standIns)));
  }
  return {
    baseline: sum(parts.map(({ baseline }) => baseline)),
    valuesOf(samples) {
      const [rows, values] = [kernel.boosting.toSteps(grid, samples), new Float64Array(samples.rows * width)];
      for (const part of parts) addByColumn(values, width, grid, part.valuesOf(rows));
      return values;
    },
  };
}

export const attributeBlend = /* @__PURE__ */ remembering<Fitted<Blend>>((kernel, fitted, label) => {
  const { scorer, classes, encoder } = fitted;
  const { layers, nearest, weights, biases, shifts } = scorer.parts;
  const contrast = contrastOf(label, classes.length);
  // The one output of two classes is the logit of the second against 0.
  const factors = contrast.slice(-biases.length);
  const parts = layers.map((layer) => attributeLayer(kernel, fitted, layer, factors));
  if (nearest)
    parts.push(
      attributeScores(
        kernel,
        { ...fitted, scorer: nearest },
        contrast.map((factor) => weights.nearest * factor),
      ),
    );
  const bias = sum(factors.map((factor, output) => factor * (biases[output] + shifts[output])));
  return {
    baseline: bias + sum(parts.map(({ baseline }) => baseline)),
    valuesOf(samples, start) {
      scorer.prepare(samples);
      const values = new Float64Array(samples.rows * encoder.columns.length);
      for (const part of parts) {
        const own = part.valuesOf(samples, start);
        for (let cell = 0; cell < values.length; cell++) values[cell] += own[cell];
      }
      return values;
    },
  };
});
