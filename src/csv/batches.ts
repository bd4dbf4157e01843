// A file's rows, batch by batch, in the form that a trained model takes.

import type { Cell } from "../data/table";
import type { CsvSource } from "./bytes";
import { dateCell } from "./columns";
import { MissingValues } from "./missing";
import { categoryReader, type TrainedModel } from "./model-columns";
import { type OpenTable, openTable } from "./open";
import type { ColumnOptions, ReadOptions } from "./options";
import { expectedNames, planColumns } from "./plan";
import { valueReaders } from "./readers";
import { cellAt, type TextRow } from "./text-table";

export interface BatchOptions extends ReadOptions, Pick<ColumnOptions, "ignore"> {
  /** Stops the reading, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface ModelInput extends OpenTable {
  /** Turns one of the batches into X. */
  convert(rows: readonly TextRow[]): Cell[][];
}

/** Rows with only empty cells are kept, so that answers line up with the rows of a spreadsheet. */
export async function openForModel(
  source: CsvSource,
  model: TrainedModel,
  options: BatchOptions,
): Promise<ModelInput> {
  const opened = await openTable(source, options, {
    names: expectedNames({ model }),
    decimal: model.notation.decimal,
    keepsEmptyRows: true,
  });
  const { table } = opened;
  const { features } = planColumns(table, { model, ignore: options.ignore });
  const missing = new MissingValues(options);
  const values = valueReaders(table, missing, options, model.notation);
  const readers = features.map((column): ((row: TextRow) => Cell) => {
    const { place, kind } = column;
    if (kind === undefined) return () => null;
    if (kind === "number") return (row) => values.number.read(place, cellAt(row, place), row.line);
    if (kind === "category") {
      const read = categoryReader(table, column, missing);
      return (row) => read(cellAt(row, place), row.line);
    }
    return (row) => dateCell(values.date.read(place, cellAt(row, place), row.line));
  });
  function convert(rows: readonly TextRow[]): Cell[][] {
    for (const { place, kind } of features) {
      if ((kind === "number" || kind === "date") && values[kind].style === undefined)
        for (const row of rows) values[kind].learnFrom(cellAt(row, place), row.line);
    }
    return rows.map((row) => readers.map((read) => read(row)));
  }
  return { ...opened, convert };
}
