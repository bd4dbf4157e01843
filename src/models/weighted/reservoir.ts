// A file of format 1 may hold a sample of the rows that came through `partialFit`, encoded, row by row.

import * as v from "valibot";
import type { EncodedRows } from "../../estimator/stream/state";
import { allWithin, demand, floats, ints, parse } from "../../file/checks";
import { isEncodedCell } from "../../file/columns";
import type { ModelFile } from "../../fitted/model-file";
import { pointsOf } from "../../kernel/contract/samples";

const storedReservoir = v.optional(v.object({ labels: ints, cells: floats }));

export function readReservoir({ scorer, columns, classes }: ModelFile): EncodedRows | undefined {
  const stored = parse(storedReservoir, scorer.reservoir, "scorer.reservoir");
  if (!stored) return undefined;
  const { labels, cells } = stored;
  const [rows, width] = [labels.length, columns.length];
  demand(cells.length === rows * width && allWithin(labels, 0, classes.length - 1), "kept rows");
  demand(
    cells.every((value, cell) => isEncodedCell(columns[cell % width], value)),
    "kept rows",
  );
  const byColumn = cells.map((_, cell) => cells[(cell % rows) * width + Math.floor(cell / rows)]);
  return { samples: pointsOf(byColumn, rows), labels };
}
