// From the text of a CSV file to the rows and labels that `fit` takes.

import type { Cell } from "hyperboxes";
import Papa from "papaparse";

const MISSING = /^(|\?|NA|N\/A|NaN|null)$/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const MOST_CLASSES = 100;

export interface Sheet {
  readonly names: string[];
  readonly rows: string[][];
  /** Files with semicolons come from places that write 1,5. */
  readonly hasDecimalCommas: boolean;
}

export function parseSheet(text: string): Sheet {
  const { data, errors, meta } = Papa.parse<string[]>(text, { skipEmptyLines: "greedy" });
  const badQuotes = errors.find(({ type }) => type === "Quotes");
  if (badQuotes)
    throw new Error(`Row ${(badQuotes.row ?? 0) + 1} has a quotation mark that is not closed properly.`);
  const [names = [], ...rows] = data.map((row) => row.map((cell) => cell.trim()));
  if (names.length < 2 || rows.length === 0)
    throw new Error("Expected a header with two or more columns, and rows below it.");
  const uneven = rows.findIndex((row) => row.length !== names.length);
  if (uneven >= 0)
    throw new Error(
      `Row ${uneven + 2} has ${rows[uneven].length} cells, but the header has ${names.length}.`,
    );
  return { names, rows, hasDecimalCommas: meta.delimiter === ";" };
}

/** A column holds numbers only if all its cells do. */
function readColumn(texts: readonly string[], hasDecimalCommas: boolean): Cell[] {
  const cells = texts.map((text) => (MISSING.test(text) ? null : text));
  const plain = hasDecimalCommas ? cells.map((text) => text?.replace(",", ".") ?? null) : cells;
  const holdsNumbers = plain.every((text) => text === null || NUMBER.test(text));
  return holdsNumbers ? plain.map((text) => (text === null ? null : Number(text))) : cells;
}

/** Labels stay as they were written, and rows without one are left out. */
export function labelledRows({ names, rows, hasDecimalCommas }: Sheet, target: number) {
  const labelled = rows.filter((row) => row[target] !== "");
  const y = labelled.map((row) => row[target]);
  const classes = new Set(y).size;
  if (classes < 2 || classes > MOST_CLASSES)
    throw new Error(
      `Choose a column with 2 to ${MOST_CLASSES} different values; “${names[target]}” has ${classes}.`,
    );
  const features = [...names.keys()].filter((column) => column !== target);
  const columns = features.map((column) =>
    readColumn(
      labelled.map((row) => row[column]),
      hasDecimalCommas,
    ),
  );
  return {
    X: y.map((_, row) => columns.map((cells) => cells[row])),
    y,
    naming: { featureNames: features.map((column) => names[column]), targetName: names[target] },
  };
}
