// The ways to read a file: whole, at once or in turns, or only its first rows.

import { nextTurn } from "../workers/next-turn";
import { bytesOf, type CsvSource } from "./bytes";
import { Collector, type TableOptions } from "./collector";
import type { Expectations } from "./layout";
import { openTable, RowReader } from "./open";
import type { ReadOptions } from "./options";
import { expectedNames } from "./plan";
import { finishTable, type WholeTable } from "./table";
import { cellAt, columnName } from "./text-table";

/** After reading this long, other tasks of the thread get a turn. */
const SLICE_MS = 20;

/** How far the reading has come. */
export interface CsvProgress {
  /** From 0 to 1. Undefined for a stream without the option `size`. */
  readonly share: number | undefined;
  /** How many rows have been read. */
  readonly rows: number;
  /** How many columns are being stored. */
  readonly columns: number;
  /** The memory that their typed arrays fill. */
  readonly storedBytes: number;
}

/** The options of `readCsv`. */
export interface CsvOptions extends TableOptions {
  /** Called many times a second. If it throws, the reading stops with that error. */
  readonly onProgress?: (progress: CsvProgress) => void;
  /** Stops the reading, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** The number of bytes in a stream, if it is known. It gives `onProgress` a share, and saves memory. */
  readonly size?: number;
}

/** The top of a file, as text. */
export interface CsvPreview {
  /** The names of the columns. */
  readonly names: string[];
  /** Without a header, options name the columns by number, as in `target: "3"`. */
  readonly hasHeader: boolean;
  /** Null for JSON Lines. */
  readonly delimiter: string | null;
  /** The first rows, each as the text of its cells. */
  readonly rows: string[][];
}

function expectationsOf(options: TableOptions): Expectations {
  const { model, labelled, target } = options;
  return {
    names: expectedNames(options),
    decimal: model?.notation.decimal,
    keepsEmptyRows: model && !labelled && target === undefined,
  };
}

export async function readWhole(source: CsvSource, options: CsvOptions): Promise<WholeTable> {
  const { table, batches, bytes } = await openTable(source, options, expectationsOf(options));
  const file = new Collector(table, options);
  const size = bytes.size ?? options.size;
  const report = (share: number | undefined) =>
    options.onProgress?.({ share, rows: file.rows, columns: file.stores.size, storedBytes: file.byteLength });
  let sliceStart = -Infinity;
  for await (const batch of batches) {
    const share = size ? Math.min(1, bytes.bytesRead / size) : undefined;
    file.add(batch, share);
    if (performance.now() - sliceStart < SLICE_MS) continue;
    report(share);
    await nextTurn();
    sliceStart = performance.now();
  }
  options.signal?.throwIfAborted();
  const whole = finishTable(file);
  report(1);
  return whole;
}

export function parseWhole(source: string | Uint8Array | ArrayBuffer, options: TableOptions): WholeTable {
  const reader = new RowReader(source, options, expectationsOf(options));
  let file: Collector | undefined;
  for (const [rows, share] of reader.readAll(bytesOf(source))) {
    file ??= new Collector(reader.table, options);
    file.add(rows, share);
  }
  // There is always a last batch.
  return finishTable(file as Collector);
}

export async function readTop(source: CsvSource, options: ReadOptions, count: number): Promise<CsvPreview> {
  const { table, batches } = await openTable(source, options, { names: [], assumesHeader: true });
  const top = [];
  for await (const batch of batches) {
    for (const row of batch) top.push(row);
    if (top.length >= count) break;
  }
  const names = Array.from({ length: table.width }, (_, place) => columnName(table, place));
  const rows = top.slice(0, count).map((row) => names.map((_, place) => cellAt(row, place)));
  return { names, hasHeader: table.names !== null, delimiter: table.delimiter, rows };
}
