// What `keptRows: true` adds to a file, so that the opened model goes on exactly as the saved one would.

import * as v from "valibot";
import type { Column } from "../../data/columns";
import { withoutPrivateCells } from "../../data/held-rows";
import {
  allWithin,
  between,
  cell,
  demand,
  fields,
  finite,
  floats,
  indices,
  narrowed,
  share,
  wholeIn,
} from "../../file/checks";
import type { ModelFile } from "../../fitted/model-file";
import type { Fitted } from "../../fitted/scorer";
import type { Steps } from "../../workers/steps";
import { EMPTY } from "./columns";
import { labelsOf } from "./memory";
import { CANDIDATE_COUNT } from "./recent";
import { probabilitiesOfRows } from "./score";
import { SCORE } from "./settings";
import type { Mixable, Stream, StreamAlgorithm, Streaming } from "./state";

const LARGEST = 1e12;

export const count = wholeIn(0, Number.MAX_SAFE_INTEGER);
export const size = between(0, Number.MAX_VALUE);
const numbers = v.pipe(
  v.array(between(-LARGEST, LARGEST)),
  v.transform((list) => Float64Array.from(list)),
);
const scorer = v.looseObject({ kind: v.string() });

export const storedCheckpoint = v.object({
  memory: v.object({
    X: v.array(v.array(cell)),
    labels: indices,
    weights: v.array(size),
    keys: floats,
    groups: v.array(v.nullable(finite)),
  }),
  scored: v.object({ labels: indices, weights: v.array(size), probabilities: v.array(share) }),
  names: v.nullable(v.array(v.string())),
  base: v.nullable(scorer),
  earlier: v.nullable(v.object({ scorer: v.nullable(scorer), rows: count, share })),
  recent: v.object({
    scorer: v.nullable(scorer),
    biases: numbers,
    gains: numbers,
    unreviewed: count,
    unlearnt: count,
    age: count,
  }),
  lacksRows: v.boolean(),
  credit: finite,
  hasNews: v.boolean(),
  streamedRows: count,
});

export function readCheckpoint<Core extends Mixable>(
  { read }: StreamAlgorithm<Core>,
  { classes, encoder, scorer: served }: Fitted<Core>,
  stored: v.InferOutput<typeof storedCheckpoint>,
  file: ModelFile,
): Partial<Stream<Core>> {
  const { memory, scored, earlier, recent, names } = stored;
  const width = names?.length ?? encoder.width;
  demand(
    !names === !encoder.names && (encoder.names ?? []).every((name, at) => name === names?.[at]),
    "kept rows",
  );
  demand(
    [memory.labels, memory.weights, memory.keys, memory.groups].every(
      ({ length }) => length === memory.X.length,
    ),
    "kept rows",
  );
  demand(
    memory.X.every(({ length }) => length <= width) && memory.weights.every((weight) => weight > 0),
    "kept rows",
  );
  demand(
    [memory, scored].every(({ labels }) => allWithin(labels, 0, classes.length - 1)),
    "kept rows",
  );
  demand(
    scored.weights.length === scored.labels.length &&
      scored.probabilities.length === scored.labels.length * classes.length &&
      scored.labels.length <= SCORE.rows,
    "scored rows",
  );
  demand(recent.biases.length === classes.length && recent.gains.length === CANDIDATE_COUNT, "corrections");
  demand(stored.lacksRows || new Set(memory.labels).size === classes.length, "kept rows");
  const base = stored.base ? read({ ...file, scorer: stored.base }) : served;
  return {
    ...stored,
    memory: memory.X.map((cells, row) => ({
      cells,
      label: classes[memory.labels[row]],
      weight: memory.weights[row],
      key: memory.keys[row],
      group: memory.groups[row] ?? undefined,
    })),
    scored: Array.from(scored.labels, (label, row) => ({
      label: classes[label],
      weight: scored.weights[row],
      classes,
      probabilities: scored.probabilities.slice(row * classes.length, (row + 1) * classes.length),
    })),
    base,
    earlier: earlier && {
      ...earlier,
      scorer: earlier.scorer ? read({ ...file, scorer: earlier.scorer }) : base,
    },
    recent: { ...recent, scorer: recent.scorer && read({ ...file, scorer: recent.scorer }) },
  };
}

export function* writeCheckpoint<Core extends Mixable>(
  { write }: StreamAlgorithm<Core>,
  model: Streaming<Core>,
): Steps<object> {
  const { classes, encoder, stream } = model;
  const { memory, scored, base, earlier, recent } = stream;
  const late = new Array<Column>((stream.names?.length ?? encoder.width) - encoder.width).fill(EMPTY);
  const { X } = withoutPrivateCells({ X: memory.map(({ cells }) => cells), y: [], fittedRows: 0 }, [
    ...encoder.columns,
    ...late,
  ]);
  return {
    memory: {
      X,
      labels: narrowed(labelsOf(memory, classes)),
      weights: memory.map(({ weight }) => weight),
      keys: Float32Array.from(memory, ({ key }) => key),
      groups: memory.map(({ group }) => group ?? null),
    },
    scored: {
      labels: narrowed(labelsOf(scored, classes)),
      weights: scored.map(({ weight }) => weight),
      probabilities: [...probabilitiesOfRows(model)],
    },
    base: base === model.scorer ? null : yield* write(base),
    earlier: earlier && {
      scorer: earlier.scorer === base ? null : yield* write(earlier.scorer),
      ...fields(earlier, "rows", "share"),
    },
    recent: {
      scorer: recent.scorer && (yield* write(recent.scorer)),
      biases: [...recent.biases],
      gains: [...recent.gains],
      ...fields(recent, "unreviewed", "unlearnt", "age"),
    },
    ...fields(stream, "names", "lacksRows", "credit", "hasNews", "streamedRows"),
  };
}
