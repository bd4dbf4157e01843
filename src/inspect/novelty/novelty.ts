// How unfamiliar rows are, on a scale that a limit can be set on.

import { sequence } from "../../core/arrays";
import { HyperboxesError } from "../../core/errors";
import { encodeRows } from "../../data/intervals";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import type { Kernel } from "../../kernel/contract/prediction";
import { combinedDistances, memberDistances, summaryDistances } from "./distances";
import { shareNearerIn } from "./histogram";
import { cellsOnAxes, placesOf } from "./places";

const BLOCK_ROWS = 4096;
const BLOCK_CELLS = 2 ** 20;

/** For each row, the share of unseen rows like the training rows that lie nearer to the model's boxes. */
export function noveltyOf(
  kernel: Kernel,
  { encoder, scorer, classes, novelty }: Fitted,
  table: Table,
): number[] {
  if (!novelty) {
    throw new HyperboxesError(
      "novelty: this model comes from a file of format 1, which does not say how far ordinary rows lie; " +
        "call calibrateNovelty(X) with such rows and save it, or train it again",
      { code: "unavailable" },
    );
  }
  const { gridMembers } = scorer;
  const withMembers = gridMembers && novelty.withMembers;
  const shareNearer = shareNearerIn((withMembers ?? novelty).histogram);
  const blockRows = Math.min(BLOCK_ROWS, Math.ceil(BLOCK_CELLS / (encoder.columns.length + classes.length)));
  const shares: number[] = [];
  for (let start = 0; start < table.rows; start += blockRows) {
    const samples = encodeRows(encoder, table, start, Math.min(table.rows, start + blockRows));
    const cells = cellsOnAxes(novelty.axes, { encoder, table, samples, start, rows: sequence(samples.rows) });
    const ofSummary = summaryDistances(kernel, novelty, placesOf(novelty.axes, cells), samples.rows);
    const distances = withMembers
      ? combinedDistances(ofSummary, withMembers.factor, memberDistances(kernel, gridMembers, samples))
      : ofSummary;
    for (const distance of distances) shares.push(shareNearer(distance));
  }
  return shares;
}

/** Of the one row that is explained. Null if the model cannot tell. */
export function noveltyShareOf(kernel: Kernel, fitted: Fitted, table: Table): number | null {
  return fitted.novelty ? noveltyOf(kernel, fitted, table)[0] : null;
}
