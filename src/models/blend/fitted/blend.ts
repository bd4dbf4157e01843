// The fitted blend. A row's logits are the biases plus those of the parts.

import { largestInRows, sequence, sum } from "../../../core/arrays";
import { requirePoints } from "../../../data/intervals";
import type { FitRecord } from "../../../fitted/fit-record";
import type { Scorer } from "../../../fitted/scorer";
import type { GridModel } from "../../../kernel/contract/boosting";
import type { Kernel, Samples } from "../../../kernel/contract/prediction";
import { columnsOf } from "../../../kernel/contract/step-grid";
import type { BoostedPart } from "../../boosted/fitted/boxes";
import { probabilitiesOf, toOutputs } from "../../boosted/fitted/outputs";
import type { WeightedVote } from "../../weighted/fitted/weighted-vote";

export const PART_NAMES = ["nearest", "boosted", "linear"] as const;
export type PartName = (typeof PART_NAMES)[number];

/** The parts that read one grid. Their weights in the blend are already in their values. */
export interface Layer extends GridModel {
  readonly boosted: BoostedPart | null;
  /** In a mixture of several fits, the share of its fit. */
  readonly share?: number;
}

export interface BlendParts {
  /** The weight that each part was given: 0 if it was not kept. */
  readonly weights: Readonly<Record<PartName, number>>;
  readonly nearest: WeightedVote | null;
  /** A fit makes one. `partialFit` may put those of several fits side by side, the newest first. */
  readonly layers: readonly Layer[];
  /** For each output. */
  readonly biases: Float64Array;
  /** What `classWeight` adds to the biases. */
  readonly shifts: Float64Array;
  /** For each class and column, equally many quantiles of its encoded cells. They stand in for the training rows. */
  readonly sketch: Float32Array;
  readonly record: FitRecord;
}

export interface Blend extends Scorer {
  readonly parts: BlendParts;
  readonly record: FitRecord;
  readonly classCount: number;
  prepare(samples: Samples): Samples;
  /** Of the read columns alone. */
  storedSketch(): Float32Array;
}

/** Saved files depend on this. */
const MOST_UNREAD_COLUMNS = 1024;
const MS_FOR_BOX = { wasm: 1e-8, js: 2e-6 };

function addScaled(logits: Float64Array, factor: number, values: Float64Array): void {
  for (let cell = 0; cell < logits.length; cell++) logits[cell] += factor * values[cell];
}

/** Adds each part's logits to the array that `into` names for it, row by row and output by output. */
export function addParts(
  kernel: Kernel,
  parts: BlendParts,
  samples: Samples,
  into: (name: PartName) => Float64Array,
): void {
  const { nearest, weights, layers } = parts;
  if (nearest) {
    const logits = nearest.logits(kernel, nearest.prepare(samples));
    addScaled(into("nearest"), weights.nearest, toOutputs(logits, nearest.classCount));
  }
  for (const layer of layers) {
    const ofBoxes = into(layer.boosted ? "boosted" : "linear");
    kernel.boosting.addLogits(layer, samples, ofBoxes, layer.linear ? into("linear") : ofBoxes);
  }
}

/** Row by row and output by output. */
export function logitsOf(kernel: Kernel, parts: BlendParts, samples: Samples): Float64Array {
  const { biases, shifts } = parts;
  const logits = new Float64Array(samples.rows * biases.length);
  for (let cell = 0; cell < logits.length; )
    for (let output = 0; output < biases.length; output++) logits[cell++] = biases[output] + shifts[output];
  addParts(kernel, parts, samples, () => logits);
  return logits;
}

export function boostedBoxCountOf(layers: readonly Layer[]): number {
  return sum(layers.map(({ boosted }) => boosted?.axes.length ?? 0));
}

/** Whether a cell of the sketch is of one of these columns. */
function sketchMask(columns: ReadonlySet<number>, columnCount: number, quantiles: number) {
  return (cell: number) => columns.has(Math.floor(cell / quantiles) % columnCount);
}

/** All columns, since a later layer may read any. A wide table keeps only those that its parts read. */
export function readColumnsOf(
  { nearest, layers }: Pick<BlendParts, "nearest" | "layers">,
  columnCount: number,
): Set<number> {
  if (columnCount <= MOST_UNREAD_COLUMNS) return new Set(sequence(columnCount));
  const read = [...(nearest?.readColumns ?? []), ...layers.flatMap(({ grid }) => grid.flatMap(columnsOf))];
  return new Set(Int32Array.from(read).sort());
}

/** The sketch of a column that is not read is unset. */
export function blendOf(given: BlendParts, columnCount: number): Blend {
  const { nearest, layers, record, sketch } = given;
  const classCount = record.classSizes.length;
  const readColumns = readColumnsOf(given, columnCount);
  const isRead = sketchMask(readColumns, columnCount, sketch.length / (classCount * columnCount));
  const readsAll = readColumns.size === columnCount;
  const parts = readsAll
    ? given
    : { ...given, sketch: sketch.map((value, cell) => (isRead(cell) ? value : Number.NaN)) };
  const boostedBoxes = boostedBoxCountOf(layers);
  const probabilities = (kernel: Kernel, samples: Samples) =>
    probabilitiesOf(logitsOf(kernel, parts, samples), classCount);
  return {
    parts,
    record,
    classCount,
    boxCount: boostedBoxes + (nearest?.boxCount ?? 0),
    readColumns,
    gridMembers: nearest?.gridMembers,
    storedSketch: () => sketch.filter((_, cell) => isRead(cell)),
    cellsPerRow: 3 * classCount,
    callValidators: {},
    workerMsPerRow: (backend) => boostedBoxes * MS_FOR_BOX[backend] + (nearest?.workerMsPerRow(backend) ?? 0),
    prepare: requirePoints,
    classify: (kernel, samples) => largestInRows(probabilities(kernel, samples), classCount),
    probabilities,
  };
}
