// `hyperboxes/csv`: reads CSV and JSON Lines into tables that `fit` and `predict` take. docs/csv.md describes it.

import { checkOptions } from "../core/options";
import type { CsvSource } from "./bytes";
import type { TableOptions } from "./collector";
import type { ReadOptions } from "./options";
import { type CsvOptions, type CsvPreview, parseWhole, readTop, readWhole } from "./read";
import type { CsvTable, WholeTable } from "./table";
import { csvValidators, previewValidators, tableValidators } from "./validators";

export { HyperboxesError } from "../core/errors";
export {
  DATE_ORDERS,
  type DateOrder,
  DECIMAL_MARKS,
  type DecimalMark,
  type Notation,
} from "../data/notation";
export type { ColumnKind } from "./column-kind";
export { CsvError } from "./errors";
export type { AsideColumn, OptionWording } from "./options";
export type { CsvProgress } from "./read";
export type { CsvColumn } from "./table";
export type { CsvOptions, CsvPreview, CsvSource, CsvTable, ReadOptions, TableOptions };

const PREVIEW_ROWS = 10;

function publicPart({ table: _, ...rest }: WholeTable): CsvTable {
  return rest;
}

/**
 * Reads a CSV or JSON Lines file, gzipped or not, without holding up the thread. A string is the file's text, not its path.
 *
 * @example
 * const table = await readCsv(file, { target: "churn" });
 * const model = new HyperboxClassifier().fit(table.X, table.y, table.fitOptions);
 * model.predict((await readCsv(newFile, { model })).X);
 */
export async function readCsv(source: CsvSource, options: CsvOptions = {}): Promise<CsvTable> {
  return publicPart(await readWhole(source, checkOptions("readCsv", options, csvValidators)));
}

/** As `readCsv`, but at once, for text or bytes that are not gzipped. */
export function parseCsv(source: string | Uint8Array | ArrayBuffer, options: TableOptions = {}): CsvTable {
  return publicPart(parseWhole(source, checkOptions("parseCsv", options, tableValidators)));
}

/**
 * Reads only the names of the columns and the first `rows` rows (default 10), so that a user can choose the target.
 * A first row that could be either names or data is taken for names. A stream cannot be read again afterwards.
 */
export async function previewCsv(
  source: CsvSource,
  options: ReadOptions & {
    /** How many rows to give. */
    readonly rows?: number;
  } = {},
): Promise<CsvPreview> {
  const { rows = PREVIEW_ROWS, ...rest } = checkOptions("previewCsv", options, previewValidators);
  return readTop(source, rest, rows);
}
