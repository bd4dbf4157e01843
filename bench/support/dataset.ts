import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseCsv } from "../../src/csv/index";
import { RowReader } from "../../src/csv/open";
import { readTrainingTable } from "../../src/data/table";
import { asLists } from "../../src/evaluation/rows";
import type { Cell, Label } from "../../src/index";

export interface Dataset<Value extends Cell = Cell> {
  readonly name: string;
  readonly X: Value[][];
  readonly y: Label[];
  readonly featureNames?: string[];
}

export interface Split {
  readonly train: Dataset;
  readonly test: Dataset;
}

export const FOLDS = [0, 1, 2, 3];

const FORM = { header: true, delimiter: "," };

function readBytes(path: string): Uint8Array {
  const bytes = readFileSync(path);
  return path.endsWith(".gz") ? gunzipSync(bytes) : bytes;
}

function rowReader(path: string, bytes: Uint8Array): RowReader {
  return new RowReader(bytes, { name: path, ...FORM }, { names: [] });
}

/** The cells of a CSV file as text. It has a header row, and may be gzipped. */
export function readCsv(path: string): { header: string[]; rows: string[][] } {
  const bytes = readBytes(path);
  const reader = rowReader(path, bytes);
  const rows = [...reader.readAll(bytes)].flatMap(([batch]) => batch.map(({ cells }) => cells));
  return { header: [...(reader.table.names ?? [])], rows };
}

/** The label is the last column. */
export function readDataset(path: string): Dataset {
  const bytes = readBytes(path);
  const top = rowReader(path, bytes);
  top.readAll(bytes).next();
  const target = top.table.names?.at(-1) ?? "";
  const options = { name: path, ...FORM, target, categorical: [target] };
  const { y, row, fitOptions } = parseCsv(bytes, options);
  const { featureNames = [] } = fitOptions;
  const X = y.map((_, at) => row(at));
  // The baselines take quantities that are padded with zeros, such as 00202, for numbers and not for codes.
  for (const column of featureNames.keys()) {
    const isPadded = X.every(
      ({ [column]: cell }) => cell === null || (typeof cell === "string" && /^\d+$/.test(cell)),
    );
    if (isPadded) for (const cells of X) cells[column] = Number(cells[column] ?? Number.NaN);
  }
  return { name: basename(path).replace(/\.csv(\.gz)?$/, ""), X, y, featureNames };
}

/** A fixed scatter of the rows over four folds (Knuth's multiplicative hash). */
export function hashedFold(row: number): number {
  return Math.imul(row, 2654435761) >>> 30;
}

export function split(set: Dataset, fold = 0, foldOf = hashedFold): Split {
  const part = (isTest: boolean): Dataset => {
    const keeps = (_: unknown, row: number) => (foldOf(row) === fold) === isTest;
    return { ...set, X: set.X.filter(keeps), y: set.y.filter(keeps) };
  };
  return { train: part(false), test: part(true) };
}

/** The set `name` (such as "rh/vowel") in a folder of data sets. */
export function findDataset(folder: string, name: string): Dataset {
  const path = join(folder, `${name}.csv`);
  return readDataset(existsSync(path) ? path : `${path}.gz`);
}

export function folderArgument(benchmark: string): string {
  if (process.argv[2]) return process.argv[2];
  console.error(`Usage: npm run bench -- ${benchmark} DIR, where DIR is laid out as docs/data.md describes`);
  return process.exit(2);
}

/** The papers' protocol: empty cells take `fill`, and min-max scaling sees the whole set. */
export function scaledOnWhole(set: Dataset, fill: number): Dataset<number> {
  const X = set.X.map((row) => row.map((cell) => (Number.isNaN(cell) ? fill : Number(cell))));
  return { ...set, X: asLists(readTrainingTable(X, null), true) as number[][] };
}
