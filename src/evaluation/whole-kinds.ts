// What a column holds is judged on the whole table, since a fold may lack the rows that show it.

import { sequence } from "../core/arrays";
import { HyperboxesError } from "../core/errors";
import { collect } from "../data/collect";
import { isMostlyDistinct } from "../data/identifiers";
import type { Label } from "../data/labels";
import { columnKey, type Table } from "../data/table";
import { FEW_CLASSES, reasonForMeasurements } from "../data/target-kind";
import { typeOfText } from "../data/written-values";

/** The option `categorical` can speak of a target only by name. */
const UNNAMED_TARGET = "(target)";

/** Whether it holds categories of which some look like numbers or dates, as "1", "2" and "3+" do. */
function mayPassForValues(table: Table, column: number, buffer: Float64Array): boolean {
  if (table.numbersOf?.(column) || table.isDictionary?.(column)) return false;
  try {
    const cells = collect(table, column, buffer);
    const hasValues = [...cells.counts.keys()].some((text) => typeOfText(String(text)) !== "string");
    return hasValues && !isMostlyDistinct(cells);
  } catch (error) {
    // The estimator's options may make it readable, and a fold will report it otherwise.
    if (error instanceof HyperboxesError) return false;
    throw error;
  }
}

/** What each fold's estimator must add to its option `categorical`, and the name by which that knows the target. */
export function wholeKindsOf(table: Table, classes: readonly Label[], givenName: string | undefined) {
  const buffer = new Float64Array(table.rows);
  const columns = [...sequence(table.columns)]
    .filter((column) => mayPassForValues(table, column, buffer))
    .map((column) => columnKey(table, column));
  if (classes.length <= FEW_CLASSES || reasonForMeasurements(classes, table.rows))
    return { categorical: columns, targetName: givenName };
  const targetName = givenName ?? UNNAMED_TARGET;
  return { categorical: [...columns, targetName], targetName };
}
