// The blend as a model file holds it. docs/model-file.md describes it.

import * as v from "valibot";
import {
  allWithin,
  between,
  bytes,
  demand,
  fields,
  floats,
  indices,
  narrowed,
  parse,
} from "../../../file/checks";
import { isEncodedCell } from "../../../file/columns";
import { readRecord, storedRecord, writeRecord } from "../../../fitted/fit-record";
import type { ModelFile } from "../../../fitted/model-file";
import { FORM_BYTES, type LinearModel } from "../../../kernel/contract/boosting";
import { featuresByAxis } from "../../../kernel/contract/step-grid";
import type { Steps } from "../../../workers/steps";
import {
  readBoostedPart,
  readGrid,
  storedBoxes,
  storedGrid,
  writeBoostedPart,
  writeGrid,
} from "../../boosted/fitted/format";
import { outputCountOf } from "../../boosted/fitted/outputs";
import { readWeightedVote, writeWeightedVote } from "../../weighted/fitted/format";
import { type Blend, blendOf, type Layer, PART_NAMES, readColumnsOf } from "./blend";

/** No sum of logits within this size can overflow. */
const LARGEST = 1e12;

const weight = between(0, LARGEST);
const logits = v.pipe(
  v.array(between(-LARGEST, LARGEST)),
  v.transform((list) => Float64Array.from(list)),
);
const storedLinear = v.object({ axes: indices, forms: bytes, weights: floats });
const storedLayer = v.object({
  grid: storedGrid,
  boosted: v.nullable(storedBoxes),
  linear: v.nullable(storedLinear),
  share: v.optional(between(1e-12, LARGEST)),
});

const schema = v.object({
  kind: v.literal("blend"),
  weights: v.object({ nearest: weight, boosted: weight, linear: weight }),
  nearest: v.nullable(v.looseObject({ kind: v.string() })),
  layers: v.array(storedLayer),
  biases: logits,
  shifts: logits,
  sketch: floats,
  record: storedRecord,
});

function readLinear(
  stored: v.InferOutput<typeof storedLinear>,
  axisCount: number,
  outputs: number,
): LinearModel {
  const { axes, forms, weights } = stored;
  demand(
    forms.length === FORM_BYTES * axes.length && weights.length === (axes.length + 1) * outputs,
    "number of terms",
  );
  demand(allWithin(axes, 0, axisCount - 1) && allWithin(weights, -LARGEST, LARGEST), "terms");
  return { ...stored, outputs };
}

function readLayer(stored: v.InferOutput<typeof storedLayer>, { columns, classes }: ModelFile): Layer {
  const grid = readGrid(stored.grid, columns);
  const shape = [featuresByAxis(grid).length, outputCountOf(classes.length)] as const;
  return {
    grid,
    boosted: stored.boosted && readBoostedPart(stored.boosted, ...shape),
    linear: stored.linear && readLinear(stored.linear, ...shape),
    share: stored.share,
  };
}

function readSketch(
  stored: Float32Array,
  read: ReadonlySet<number>,
  { columns, classes }: ModelFile,
): Float32Array {
  const quantiles = read.size > 0 ? stored.length / (classes.length * read.size) : 1;
  demand(
    Number.isInteger(quantiles) && quantiles > 0 && quantiles * classes.length * columns.length < 2 ** 28,
    "sketch",
  );
  let next = 0;
  const sketch = new Float32Array(classes.length * columns.length * quantiles).fill(Number.NaN);
  for (let start = 0; start < sketch.length; start += quantiles) {
    const column = (start / quantiles) % columns.length;
    for (let cell = start; read.has(column) && cell < start + quantiles; cell++) {
      sketch[cell] = stored[next++];
      demand(isEncodedCell(columns[column], sketch[cell]), "sketch");
    }
  }
  return sketch;
}

export function readBlend(file: ModelFile): Blend {
  const { columns, classes } = file;
  const stored = parse(schema, file.scorer, "scorer");
  const { biases, shifts } = stored;
  const outputs = outputCountOf(classes.length);
  demand(biases.length === outputs && shifts.length === outputs, "biases");
  const parts = {
    ...fields(stored, "weights", "biases", "shifts"),
    nearest: stored.nearest && readWeightedVote({ ...file, scorer: stored.nearest }),
    layers: stored.layers.map((layer) => readLayer(layer, file)),
    record: readRecord(stored.record, classes.length),
  };
  const sketch = readSketch(stored.sketch, readColumnsOf(parts, columns.length), file);
  return blendOf({ ...parts, sketch }, columns.length);
}

function writeLayer({ grid, boosted, linear, share }: Layer): object {
  return {
    grid: writeGrid(grid),
    boosted: boosted && writeBoostedPart(boosted),
    linear: linear && { axes: narrowed(linear.axes), ...fields(linear, "forms", "weights") },
    share,
  };
}

export function* writeBlend({ parts, storedSketch }: Blend): Steps<object> {
  return {
    kind: "blend",
    weights: fields(parts.weights, ...PART_NAMES),
    nearest: parts.nearest && (yield* writeWeightedVote(parts.nearest)),
    layers: parts.layers.map(writeLayer),
    biases: [...parts.biases],
    shifts: [...parts.shifts],
    sketch: storedSketch(),
    record: writeRecord(parts.record),
  };
}
