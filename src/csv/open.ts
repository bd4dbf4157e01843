// From the bytes of a file in either format to batches of rows.

import { HyperboxesError } from "../core/errors";
import { ByteReader, type CsvSource, isGzipped } from "./bytes";
import { DelimitedReader } from "./delimited";
import type { Origin } from "./errors";
import { JsonLinesReader } from "./json-lines";
import type { Expectations } from "./layout";
import { type ReadOptions, wordForCode } from "./options";
import { BLOCK_LENGTH, BlockReader, type TextBlock } from "./text";
import type { TextRow, TextTable } from "./text-table";

/** Also below comments or a code fence, which must fail as JSON and not be split at its commas. */
const JSON_OBJECT = /^\s*(?:(?:#|\/\/|```).*\n\s*)*\{\s*["}]/;
const JSON_ARRAY = /^\s*\[\s*[[{\]]/;
const WORKBOOK = /\.(xlsx?|xlsm|ods|numbers)$/i;

interface FormatReader {
  readonly table: TextTable | undefined;
  read(block: TextBlock): TextRow[];
  end?(): void;
}

export class RowReader {
  readonly origin: Origin;
  private readonly blocks: BlockReader;
  private format: FormatReader | undefined;

  constructor(
    source: CsvSource,
    private readonly options: ReadOptions,
    private readonly expected: Expectations,
  ) {
    const { name = (source as Partial<File>)?.name ?? "the file", wordOption = wordForCode } = options;
    if (WORKBOOK.test(name)) throw new HyperboxesError(`${name} is a workbook; save the sheet as CSV first`);
    this.origin = { source: name, wordOption };
    this.blocks = new BlockReader(this.origin, typeof source === "string" ? "utf-8" : options.encoding);
  }

  /** Known once there are rows, or the file has ended. */
  get table(): TextTable {
    if (this.format?.table) return this.format.table;
    throw new HyperboxesError(`${this.origin.source} is empty; expected CSV or JSON Lines`);
  }

  /** The data rows that these bytes complete. */
  read(bytes: Uint8Array): TextRow[] {
    return this.rowsOf(this.blocks.read(bytes));
  }

  end(): TextRow[] {
    const rows = this.rowsOf(this.blocks.end());
    this.format?.end?.();
    return rows;
  }

  /** The rows of a whole file, with the share of it that has been read. */
  *readAll(bytes: Uint8Array): Generator<[rows: TextRow[], share: number]> {
    if (isGzipped(bytes)) throw new HyperboxesError(`${this.origin.source} is gzipped; read it with readCsv`);
    for (let end = BLOCK_LENGTH; end - BLOCK_LENGTH < bytes.length; end += BLOCK_LENGTH) {
      const rows = this.read(bytes.subarray(end - BLOCK_LENGTH, end));
      if (rows.length > 0) yield [rows, Math.min(1, end / bytes.length)];
    }
    yield [this.end(), 1];
  }

  private rowsOf(block: TextBlock | undefined): TextRow[] {
    if (!block || (!this.format && block.text.trim() === "")) return [];
    this.format ??= this.formatOf(block);
    return this.format.read(block);
  }

  private formatOf(head: TextBlock): FormatReader {
    const { origin } = this;
    if (JSON_ARRAY.test(head.text))
      throw new HyperboxesError(
        `${origin.source} is a JSON array; expected CSV, or one JSON object on each line`,
      );
    if (JSON_OBJECT.test(head.text)) return new JsonLinesReader(origin);
    return new DelimitedReader(origin, head, this.options, this.expected);
  }
}

export interface OpenTable {
  readonly table: TextTable;
  /** The data rows. They can be read once. */
  readonly batches: AsyncGenerator<TextRow[]>;
  readonly bytes: ByteReader;
}

/** Reads as far as the first rows. */
export async function openTable(
  source: CsvSource,
  options: ReadOptions & { readonly signal?: AbortSignal },
  expected: Expectations,
): Promise<OpenTable> {
  const reader = new RowReader(source, options, expected);
  const bytes = new ByteReader(reader.origin, source);
  async function* read(): AsyncGenerator<TextRow[]> {
    for await (const piece of bytes.pieces()) {
      options.signal?.throwIfAborted();
      const rows = reader.read(piece);
      if (rows.length > 0) yield rows;
    }
    yield reader.end();
  }
  const rest = read();
  const first = await rest.next();
  async function* batches(): AsyncGenerator<TextRow[]> {
    try {
      yield first.value;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  return { table: reader.table, batches: batches(), bytes };
}
