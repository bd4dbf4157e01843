import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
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

/** A plain CSV file, gzipped or not, with a header row. */
export function readCsv(path: string): { header: string[]; rows: string[][] } {
  const bytes = readFileSync(path);
  const text = (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  const [header, ...rows] = Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true }).data;
  return { header, rows };
}

/** The label is the last column. */
export function readDataset(path: string): Dataset {
  const { header, rows } = readCsv(path);
  const featureNames = header.slice(0, -1);
  const isNumeric = featureNames.map((_, column) =>
    rows.every((row) => Number.isFinite(Number(row[column]))),
  );
  const cellOf = (text: string, column: number) =>
    text === "" ? Number.NaN : isNumeric[column] ? Number(text) : text;
  return {
    name: basename(path).replace(/\.csv(\.gz)?$/, ""),
    X: rows.map((row) => row.slice(0, -1).map(cellOf)),
    y: rows.map((row) => row[featureNames.length]),
    featureNames,
  };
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
