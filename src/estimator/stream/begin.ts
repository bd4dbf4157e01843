// The stream of a model that has just been fitted or opened.

import { sum } from "../../core/arrays";
import { classNumbers, type Label } from "../../data/labels";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import type { FitOptions } from "../options";
import { silentAlarm } from "./alarm";
import { classSizesOf, keptRowsOf, keyOf, mostRowsFor, rowsToKeep } from "./memory";
import { noCorrections } from "./recent";
import { NOTHING_SEEN, withSeenRows } from "./repeats";
import { REFITS } from "./settings";
import { type Mixable, type Streaming, withStream } from "./state";

export function withoutRows<Core extends Mixable>(fitted: Fitted<Core>): Streaming<Core> {
  const { scorer, encoder, classes } = fitted;
  const { classSizes, outOfBag } = scorer.record;
  const rows = sum(classSizes);
  const stream = {
    rows,
    classSizes,
    fittedSizes: classSizes,
    alarm: silentAlarm(outOfBag),
    drift: null,
    memory: [],
    names: encoder.names,
    takesNewKeys: false,
    seen: NOTHING_SEEN,
    hasBegun: false,
    lacksRows: true,
    summary: null,
    base: scorer,
    earlier: null,
    recent: noCorrections<Core>(classes.length),
    credit: REFITS.savedRefits * (mostRowsFor(1) + REFITS.fixedCost),
    hasNews: false,
    streamedRows: 0,
    scored: [],
    savedScore: null,
  };
  return { ...fitted, held: undefined, stream };
}

/** `fitted` is fresh from these rows. If the memory cannot hold them all, it stays a term of later models. */
export function withRowsOfFit<Core extends Mixable>(
  fitted: Fitted<Core>,
  table: Table,
  y: ArrayLike<Label>,
  { featureNames, sampleWeight }: FitOptions,
): Streaming<Core> {
  const { scorer, encoder, classes } = fitted;
  const most = mostRowsFor(encoder.columns.length);
  const labels = classNumbers(y, classes);
  const rows = rowsToKeep(labels, keyOf, scorer.record.classSizes, most);
  const memory = keptRowsOf(table, y, sampleWeight, 0, rows);
  // A class whose rows all have weight 0 must still be one of every refit.
  for (const [label, size] of classSizesOf(memory, classes).entries()) {
    const first = size > 0 ? [] : keptRowsOf(table, y, undefined, 0, Int32Array.of(labels.indexOf(label)));
    memory.unshift(...first.map((row) => ({ ...row, weight: Number.EPSILON })));
  }
  return withStream(withoutRows(fitted), {
    memory,
    seen: withSeenRows(NOTHING_SEEN, memory).seen,
    takesNewKeys: table.names !== null && !featureNames,
    lacksRows: false,
    earlier: rows.length < table.rows ? { scorer, rows: table.rows, share: 1 } : null,
  });
}
