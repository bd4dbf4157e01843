// How a model turns the columns of X into the kernels' numbers.
//
// A column of X gives one feature, or several if it holds dates or arrays. The kernels and the training code see only
// features, which they call columns. Each column's first feature comes in the column's own order, and the others follow.

import type { Place } from "../core/wording";
import type { Samples } from "../kernel/contract/prediction";
import { pointsOf } from "../kernel/contract/samples";
import type { Column } from "./column-kinds";
import { type ColumnReader, encodeInto, readersOf } from "./read-cells";
import { readTable, type Table } from "./table";

export { FIRST_CATEGORY, MISSING_CATEGORY, UNSEEN_CATEGORY } from "../kernel/contract/categories";
export type { Category } from "./categories";
export type * from "./column-kinds";

/** For each feature, the column of X that it comes from. */
export function sourcesOf(features: readonly Column[]): number[] {
  let next = 0;
  return features.map(({ source }) => source ?? next++);
}

export class Encoder {
  /** The number of columns of X. */
  readonly width: number;
  /** For each feature, the column of X that it comes from. */
  readonly sources: readonly number[];
  /** For each column of X, its features. */
  readonly featuresOf: readonly (readonly number[])[];
  private madeReaders?: ColumnReader[];
  private loneRow?: Float32Array;

  /** `columns` are the features, and `names` those of the columns of X. */
  constructor(
    readonly columns: readonly Column[],
    readonly names: readonly string[] | null,
  ) {
    const featuresOf: number[][] = [];
    this.sources = sourcesOf(columns);
    for (const [feature, source] of this.sources.entries()) {
      if (featuresOf[source]) featuresOf[source].push(feature);
      else featuresOf[source] = [feature];
    }
    this.featuresOf = featuresOf;
    this.width = featuresOf.length;
  }

  /** Checks the form of rows that should have these columns. */
  read(X: unknown): Table {
    return readTable(X, this.width, this.names);
  }

  /** A feature as results name it. */
  placeOf(feature: number): Place {
    const column = this.sources[feature];
    const { part } = this.columns[feature];
    const name = this.names?.[column] ?? null;
    return part === undefined && column === feature ? { column, name } : { column, name, part, feature };
  }

  /** Without the scales of all other columns, which on a wide table outweigh the model. */
  readingOnly(read: ReadonlySet<number>): Encoder {
    const columns = this.columns.map((column, index) =>
      column.kind === "number" && !read.has(index) ? { ...column, knots: [], levels: [] } : column,
    );
    return new Encoder(columns, this.names);
  }

  /** Rows `start` to `end` − 1. Empty columns are unset, and other ignored ones 0. */
  encode(table: Table, start = 0, end = table.rows): Samples {
    const values = new Float32Array((end - start) * this.columns.length);
    encodeInto(this.readersFor(table), table, start, end, { values, first: start, rows: end - start });
    return pointsOf(values, end - start);
  }

  /** A table of one row, into an array that the next call overwrites. Making one would take a third of the time. */
  encodeLoneRow(table: Table): Samples {
    this.loneRow ??= new Float32Array(this.columns.length);
    encodeInto(this.readersFor(table), table, 0, 1, { values: this.loneRow, first: 0, rows: 1 });
    return pointsOf(this.loneRow, 1);
  }

  /** One for each column of X. They are made at first use, since training makes many encoders that never encode. */
  get readers(): readonly ColumnReader[] {
    this.madeReaders ??= readersOf(this.columns, this.featuresOf, this.names);
    return this.madeReaders;
  }

  private readersFor({ holdsFeatures }: Table): readonly ColumnReader[] {
    if (!holdsFeatures) return this.readers;
    const plain = this.columns.map((column) =>
      column.part === undefined ? column : { ...column, part: undefined },
    );
    return readersOf(
      plain,
      plain.map((_, feature) => [feature]),
      null,
    );
  }
}
