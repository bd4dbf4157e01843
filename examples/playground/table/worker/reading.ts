// Reads a file, and describes it in little enough for the page to show at once.

import type { ColumnSummary } from "hyperboxes";
import { type CsvTable, previewCsv, type ReadOptions, readCsv, type TableOptions } from "hyperboxes/csv";
import { counted } from "../../format";
import type { Report } from "../../remote";
import { wordOption } from "../settings";

const EXAMPLE_ROWS = 5;
const MOST_EXAMPLE_LETTERS = 80;
const MOST_NOTES = 20;
const KINDS = { number: "Numbers", date: "Dates", category: "Categories" };

export interface PreviewedColumn {
  readonly name: string;
  /** What the reader's options call it. */
  readonly key: string;
  readonly examples: string;
}

export async function previewColumns(file: File, format: ReadOptions): Promise<PreviewedColumn[]> {
  const { names, rows, hasHeader } = await previewCsv(file, { ...format, wordOption, rows: EXAMPLE_ROWS });
  return names.map((name, place) => ({
    name,
    key: hasHeader ? name : `${place + 1}`,
    examples: rows
      .map((row) => row[place] || "–")
      .join(" · ")
      .slice(0, MOST_EXAMPLE_LETTERS),
  }));
}

export function readTable(file: File, options: TableOptions, report: Report): Promise<CsvTable> {
  return readCsv(file, {
    ...options,
    wordOption,
    onProgress: ({ share = 0 }) => report(share, "Reading the file…"),
  });
}

/** How each column was read, by its name. A model that was trained on the table may have left out more. */
export function readingsOf(
  { columns }: CsvTable,
  learnt: readonly ColumnSummary[] = [],
): Map<string, string> {
  const readings = new Map<string, string>();
  for (const { name, role, kind } of columns) {
    if (role === "identifier") readings.set(name, "Left out: identifier");
    else if (kind) readings.set(name, KINDS[kind]);
  }
  for (const { name, kind, reason = "unused" } of learnt)
    if (kind === "ignored") readings.set(name ?? "", `Left out: ${reason}`);
  return readings;
}

export function describeTable(table: CsvTable) {
  const { rowCount, unlabelledRows, columns, notes } = table;
  const dropped =
    unlabelledRows > 0
      ? `Left out ${counted(unlabelledRows, "more row")} in which the column to predict is empty.`
      : "Every row has a value to predict.";
  const more = notes.length > MOST_NOTES ? [`And ${counted(notes.length - MOST_NOTES, "more note")}`] : [];
  return {
    summary: `Read ${counted(rowCount, "row")} of ${counted(columns.length, "column")}. ${dropped}`,
    notes: [...notes.slice(0, MOST_NOTES), ...more],
    readings: readingsOf(table),
  };
}
