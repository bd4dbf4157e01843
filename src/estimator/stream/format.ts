// The stream as a model file holds it. docs/model-file.md describes it.

import * as v from "valibot";
import { sum } from "../../core/arrays";
import {
  allWithin,
  arrayOf,
  demand,
  fields,
  finite,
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
import { count, readCheckpoint, size, storedCheckpoint, writeCheckpoint } from "./checkpoint";
import { classSizesOf, keyOf, labelsOf } from "./memory";
import { recentScoreOf } from "./score";
import { ALARM, REPEATS } from "./settings";
import { asKeptRows } from "./stand-ins";
import { type Mixable, type StreamAlgorithm, type Streaming, type Summary, withStream } from "./state";
import { mostRowsOf, summarisedOf, summaryOf, valueOfCode } from "./summary";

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
  const summarised = summarisedOf(columns);
  demand(
    sizes.length === labels.length &&
      codes.length === rows * summarised.length &&
      firstAlarmed <= labels.length,
    "size of the summary",
  );
  demand(
    new Set(labels).size === classes.length &&
      allWithin(labels, 0, classes.length - 1) &&
      allWithin(sizes, 1, rows),
    "summary",
  );
  // Thinning is by chance, and spares a row of each class.
  demand(rows <= 2 * (mostRowsOf(columns) + classes.length), "size of the summary");
  const isValid = (code: number, at: number) => {
    const column = columns[summarised[Math.floor(at / rows)]];
    return isEncodedCell(column, valueOfCode(column, code));
  };
  demand(codes.every(isValid), "summary");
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
