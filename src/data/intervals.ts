import { HyperboxesError, RowError, show } from "../core/errors";
import type { Samples } from "../kernel/contract/prediction";
import { numberOf, plainCell, timeOf } from "./cells";
import type { Encoder } from "./columns";
import { columnKey, columnLabel, type Table } from "./table";

/** Both bounds as one table of twice the rows, from which scales are learnt. */
export function bothBounds(lower: Table): Table {
  const { upper } = lower;
  if (!upper) return lower;
  return {
    rows: 2 * lower.rows,
    columns: lower.columns,
    names: lower.names,
    upper,
    slice: (start, end) => lower.slice(start, end),
    cell: (row, column) =>
      row < lower.rows ? lower.cell(row, column) : upper.cell(row - lower.rows, column),
  };
}

export function refuseIntervals(kind = "this model"): never {
  throw new HyperboxesError(
    `X holds intervals, which only the single GFMM learners take; ${kind} expects points`,
  );
}

export function requirePoints(samples: Samples): Samples {
  return samples.lower === samples.upper ? samples : refuseIntervals();
}

function checkOrder(encoder: Encoder, lower: Table, upper: Table, row: number, feature: number): void {
  const { kind, part } = encoder.columns[feature];
  const column = encoder.sources[feature];
  const [from, to] = [lower, upper].map((bound) => {
    const cell = plainCell(bound.cell(row, column));
    return typeof part === "number" ? plainCell((cell as unknown[] | null)?.[part]) : cell;
  });
  const read = part === "date" ? timeOf : numberOf;
  if (kind === "number" ? !(read(from) > read(to)) : from === null || to === null || from === to) return;
  throw new RowError(
    row,
    (number) =>
      `X row ${number(row)}, ${columnLabel(lower, column)} runs from ${show(from)} to ${show(to)}; ` +
      "expected a lower bound no greater than the upper one, or the same category in both",
    columnKey(lower, column),
  );
}

/** Rows `start` to `end` − 1, as points or intervals. An axis that lacks either bound is unset. */
export function encodeRows(encoder: Encoder, table: Table, start = 0, end = table.rows): Samples {
  const points = encoder.encode(table, start, end);
  if (!table.upper) return points;
  const { rows, lower } = points;
  const upper = encoder.encode(table.upper, start, end).lower;
  for (const [column, { kind }] of encoder.columns.entries()) {
    for (let row = 0, cell = column * rows; row < rows && kind !== "ignored"; row++, cell++) {
      checkOrder(encoder, table, table.upper, start + row, column);
      // A missing category is numbered lowest, and a missing number is NaN, so the minimum is missing if either is.
      if (kind === "category" || Number.isNaN(lower[cell] + upper[cell]))
        lower[cell] = upper[cell] = Math.min(lower[cell], upper[cell]);
    }
  }
  return { rows, lower, upper };
}
