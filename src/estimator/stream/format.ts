// The stream as a model file holds it. docs/model-file.md describes it.

import * as v from "valibot";
import { sum } from "../../core/arrays";
import type { Column } from "../../data/columns";
import { withoutPrivateCells } from "../../data/held-rows";
import {
  allWithin,
  arrayOf,
  between,
  cell,
  demand,
  fields,
  finite,
  floats,
  indices,
  ints,
  narrowed,
  parse,
  share,
  wholeIn,
} from "../../file/checks";
import { isEncodedCell } from "../../file/columns";
import { storedScore, writeScore } from "../../fitted/fit-record";
import type { ModelFile } from "../../fitted/model-file";
import type { Fitted } from "../../fitted/scorer";
import type { Steps } from "../../workers/steps";
import { withoutRows } from "./begin";
import { classSizesOf, keyOf, labelsOf } from "./memory";
import { CANDIDATE_COUNT } from "./recent";
import { probabilitiesOfRows, recentScoreOf } from "./score";
import { ALARM, REPEATS, SCORE } from "./settings";
import { asKeptRows } from "./stand-ins";
import {
  type Mixable,
  type Stream,
  type StreamAlgorithm,
  type Streaming,
  type Summary,
  withStream,
} from "./state";
import { summaryOf, valueOfCode } from "./summary";

const LARGEST = 1e12;

const count = wholeIn(0, Number.MAX_SAFE_INTEGER);
const size = between(0, Number.MAX_VALUE);
const numbers = v.pipe(
  v.array(between(-LARGEST, LARGEST)),
  v.transform((list) => Float64Array.from(list)),
);
const scorer = v.looseObject({ kind: v.string() });
const tests = ALARM.oddsFactors.length;

const storedProgress = v.object({
  rows: count,
  classSizes: v.array(wholeIn(1, Number.MAX_SAFE_INTEGER)),
  fittedSizes: v.array(wholeIn(1, Number.MAX_SAFE_INTEGER)),
  alarm: v.object({
    errorRate: share,
    rows: count,
    sums: arrayOf(size, tests, tests),
    lengths: arrayOf(count, tests, tests),
    handledRows: count,
  }),
  drift: v.nullable(v.object({ count, since: finite, foundAt: count })),
  savedScore: v.nullable(storedScore),
});

const storedCheckpoint = v.object({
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

const schema = v.object({
  takesNewKeys: v.boolean(),
  seen: v.object({ hashes: ints, sampled: size, repeated: size }),
  progress: v.optional(storedProgress),
  summary: v.optional(
    v.object({ labels: indices, sizes: indices, codes: v.instance(Uint16Array), firstAlarmed: count }),
  ),
  checkpoint: v.optional(storedCheckpoint),
});

function checkSummary(
  { labels, sizes, codes, firstAlarmed }: Summary,
  { columns, classes }: ModelFile,
): void {
  const rows = sum(sizes);
  demand(
    sizes.length === labels.length && codes.length === rows * columns.length && firstAlarmed <= labels.length,
    "size of the summary",
  );
  demand(
    new Set(labels).size === classes.length &&
      allWithin(labels, 0, classes.length - 1) &&
      allWithin(sizes, 1, rows),
    "summary",
  );
  const isValid = (code: number, at: number) => {
    const column = columns[Math.floor(at / rows)];
    return isEncodedCell(column, valueOfCode(column, code));
  };
  demand(codes.every(isValid), "summary");
}

function readCheckpoint<Core extends Mixable>(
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

/** Format 1 held either all the rows so far, or a sample of the later ones. */
function withReleasedRows<Core extends Mixable>(
  algorithm: StreamAlgorithm<Core>,
  fitted: Fitted<Core>,
  file: ModelFile,
): Fitted<Core> {
  const { held, classes, encoder } = fitted;
  const model = withoutRows(fitted);
  if (held) {
    const memory = held.X.map((cells, row) => ({ cells, label: held.y[row], weight: 1, key: keyOf(row) }));
    demand(
      held.y.length === memory.length && memory.every(({ cells }) => cells.length === encoder.width),
      "held rows",
    );
    demand(
      !labelsOf(memory, classes).includes(-1) && !classSizesOf(memory, classes).includes(0),
      "held rows",
    );
    return withStream(model, { memory, lacksRows: false, takesNewKeys: held.takesNewKeys ?? false });
  }
  const rows = algorithm.releasedRowsOf?.(file);
  return rows?.labels.length
    ? withStream(model, { memory: asKeptRows(fitted, rows, model.stream.classSizes) })
    : fitted;
}

export function readStream<Core extends Mixable>(
  algorithm: StreamAlgorithm<Core>,
  fitted: Fitted<Core>,
  file: ModelFile,
): Fitted<Core> {
  if (file.stream === undefined) return withReleasedRows(algorithm, fitted, file);
  const { takesNewKeys, seen, progress, summary, checkpoint } = parse(schema, file.stream, "stream");
  demand(seen.hashes.length <= REPEATS.hashes, "hashes");
  demand(
    !progress ||
      [progress.classSizes, progress.fittedSizes].every(({ length }) => length === file.classes.length),
    "class sizes",
  );
  if (summary) checkSummary(summary, file);
  return withStream(withoutRows(fitted), {
    takesNewKeys,
    seen: { ...seen, hashes: [...seen.hashes] },
    ...(progress && {
      ...progress,
      drift: Object.freeze(progress.drift),
      savedScore: Object.freeze(progress.savedScore),
      hasBegun: true,
    }),
    summary: summary ?? null,
    ...(checkpoint && readCheckpoint(algorithm, fitted, checkpoint, file)),
  });
}

function* writeCheckpoint<Core extends Mixable>(
  { write }: StreamAlgorithm<Core>,
  model: Streaming<Core>,
): Steps<object> {
  const { classes, encoder, stream } = model;
  const { memory, scored, base, earlier, recent } = stream;
  const late = new Array<Column>((stream.names?.length ?? encoder.width) - encoder.width).fill({
    kind: "ignored",
    reason: "empty",
  });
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

export function* writeStream<Core extends Mixable>(
  algorithm: StreamAlgorithm<Core>,
  model: Streaming<Core>,
  hasKeptRows: boolean,
): Steps<object> {
  const { stream } = model;
  const { takesNewKeys, seen, hasBegun, lacksRows, alarm, drift } = stream;
  const score = hasKeptRows ? stream.savedScore : recentScoreOf(model);
  const summary = lacksRows ? stream.summary : hasBegun && !hasKeptRows ? summaryOf(model) : null;
  return {
    takesNewKeys,
    seen: { hashes: Int32Array.from(seen.hashes), ...fields(seen, "sampled", "repeated") },
    progress: hasBegun
      ? {
          ...fields(stream, "rows", "classSizes", "fittedSizes"),
          alarm: fields(alarm, "errorRate", "rows", "sums", "lengths", "handledRows"),
          drift: drift && fields(drift, "count", "since", "foundAt"),
          savedScore: score && writeScore(score),
        }
      : undefined,
    summary: summary
      ? {
          labels: narrowed(summary.labels),
          sizes: narrowed(summary.sizes),
          ...fields(summary, "codes", "firstAlarmed"),
        }
      : undefined,
    checkpoint: hasKeptRows ? yield* writeCheckpoint(algorithm, model) : undefined,
  };
}
