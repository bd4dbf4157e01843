// What a model knows about each column, and how it turns cells into the kernels' numbers.
//
// A column of X gives one feature, or several if it holds dates or arrays. The kernels and the training code see only
// features, which they call columns. Each column's first feature comes in the column's own order, and the others follow.

import type { FeaturePart, Place } from "../core/wording";
import type { Samples } from "../kernel/contract/prediction";
import { pointsOf } from "../kernel/contract/samples";
import type { Steps } from "../workers/steps";
import { calendarValue } from "./calendar";
import {
  type Category,
  CategoryNumbers,
  FIRST_CATEGORY,
  MISSING_CATEGORY,
  UNSEEN_CATEGORY,
} from "./categories";
import { itemsAt, readCategories, readNumbers, readTimes, refuseInfinity, type Span } from "./read-cells";
import { coordinateOf, type PackedScale, packScale, type Scale, writeCoordinates } from "./scale";
import { readTable, type Table } from "./table";

export { type Category, FIRST_CATEGORY, MISSING_CATEGORY, UNSEEN_CATEGORY };

export type IgnoredReason = "constant" | "empty" | "identifier" | "free text" | "target";

interface Feature {
  /** Set if the column holds dates or arrays. */
  readonly part?: FeaturePart;
  /** The column of X, for any feature but that column's first. */
  readonly source?: number;
  /** Set if it told the label of every row of the fit. */
  readonly givesLabel?: boolean;
}

interface UsedColumn extends Feature {
  /** Some training records had no such key, so its absence later means a missing cell. */
  readonly mayBeAbsent: boolean;
}

export interface NumberColumn extends UsedColumn, Scale {
  readonly kind: "number";
}

export interface CategoryColumn extends UsedColumn {
  readonly kind: "category";
  readonly categories: readonly Category[];
  /** Whether rare and unseen values count as the category `POOLED_CATEGORY`. */
  readonly pooled?: boolean;
  /** A short hash of each of the latest cells that `partialFit` pooled, by which it sees a value become common. */
  readonly sightings?: readonly number[];
}

export interface IgnoredColumn extends Feature {
  readonly kind: "ignored";
  readonly reason: IgnoredReason;
  /** The value of a constant column. */
  readonly value?: number | Category;
}

export type Column = NumberColumn | CategoryColumn | IgnoredColumn;

/** So many rows stay in the processor's cache while one column after another is read from them. */
const CHUNK_ROWS = 128;
const CELLS_PER_STEP = 2 ** 15;

/** The numbers of one column in one chunk of rows. */
let staged: Float64Array | undefined;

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
  /** A file may repeat one column many times, so those share what is made for them. */
  private readonly shared = new Map<Column, CategoryNumbers | PackedScale>();
  private readonly lookups: (CategoryNumbers | PackedScale | undefined)[];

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
    this.lookups = new Array(columns.length);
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
    this.encodeInto(values, table, start, end, start, end - start);
    return pointsOf(values, end - start);
  }

  *encodeInSteps(table: Table): Steps<Samples> {
    const { rows } = table;
    const values = new Float32Array(rows * this.columns.length);
    const step = Math.max(CHUNK_ROWS >> 3, Math.ceil(CELLS_PER_STEP / this.columns.length));
    for (let start = 0; start < rows; start += step) {
      yield;
      this.encodeInto(values, table, start, Math.min(rows, start + step), 0, rows);
    }
    return pointsOf(values, rows);
  }

  /** For a feature that is a category. */
  categoryNumbersOf(feature: number): CategoryNumbers {
    return (this.lookups[feature] ?? this.lookupOf(feature)) as CategoryNumbers;
  }

  private scaleOf(feature: number): PackedScale {
    return (this.lookups[feature] ?? this.lookupOf(feature)) as PackedScale;
  }

  private lookupOf(feature: number): CategoryNumbers | PackedScale {
    const column = this.columns[feature] as NumberColumn | CategoryColumn;
    const made =
      this.shared.get(column) ??
      (column.kind === "number" ? packScale(column) : new CategoryNumbers(column.categories, column.pooled));
    this.shared.set(column, made);
    this.lookups[feature] = made;
    return made;
  }

  /** `values` holds `rows` rows from row `first` on, feature by feature. */
  private encodeInto(
    values: Float32Array,
    table: Table,
    start: number,
    end: number,
    first: number,
    rows: number,
  ): void {
    staged ??= new Float64Array(CHUNK_ROWS);
    const span: Span = { table, column: 0, start, end, mayBeAbsent: false };
    const { holdsFeatures } = table;
    const width = holdsFeatures ? this.columns.length : this.width;
    for (; span.start < end; span.start = span.end) {
      span.end = Math.min(end, span.start + CHUNK_ROWS);
      for (span.column = 0; span.column < width; span.column++) {
        const feature = holdsFeatures ? span.column : this.featuresOf[span.column][0];
        const { part } = this.columns[feature];
        if (part === undefined || holdsFeatures)
          this.encodeFeature(span, feature, staged, values, feature * rows - first);
        else this.encodeParts(span, staged, values, first, rows);
      }
    }
  }

  /** A row goes to `values[offset + row]`. */
  private encodeFeature(
    span: Span,
    feature: number,
    numbers: Float64Array,
    values: Float32Array,
    offset: number,
  ): void {
    const column = this.columns[feature];
    if (column.kind === "ignored") {
      if (column.reason === "constant") refuseInfinity(span);
      else if (column.reason === "empty") values.fill(Number.NaN, offset + span.start, offset + span.end);
      return;
    }
    span.mayBeAbsent = column.mayBeAbsent;
    if (column.kind === "category") {
      readCategories(span, this.categoryNumbersOf(feature), values, offset);
    } else {
      readNumbers(span, numbers);
      writeCoordinates(this.scaleOf(feature), numbers, span.end - span.start, values, offset + span.start);
    }
  }

  /** All the features of a column of dates or arrays. */
  private encodeParts(
    span: Span,
    numbers: Float64Array,
    values: Float32Array,
    first: number,
    rows: number,
  ): void {
    const features = this.featuresOf[span.column];
    const parts = features.map((feature) => this.columns[feature]);
    span.mayBeAbsent = parts.every((part) => part.kind === "ignored" || part.mayBeAbsent);
    const isDate = parts[0].part === "date";
    if (isDate) readTimes(span, numbers);
    const items = isDate ? numbers : new Float64Array(features.length);
    for (let row = span.start; row < span.end; row++) {
      if (!isDate) itemsAt(span, row, features.length, items);
      for (let at = 0; at < parts.length; at++)
        values[features[at] * rows + row - first] = encodePart(
          parts[at],
          items[isDate ? row - span.start : at],
        );
    }
  }
}

/** `whole` is a date's milliseconds, or an array's item. */
function encodePart(column: Column, whole: number): number {
  if (column.kind === "ignored") return column.reason === "empty" ? Number.NaN : 0;
  if (Number.isNaN(whole)) return column.kind === "number" ? whole : MISSING_CATEGORY;
  const { part } = column;
  const value = typeof part === "string" && part !== "date" ? calendarValue(part, whole) : whole;
  return column.kind === "number" ? coordinateOf(column, value) : FIRST_CATEGORY + value;
}
