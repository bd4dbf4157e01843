// The forms in which callers give rows. docs/inputs.md describes them.

/**
 * A number, text, a boolean, a `Date`, an array of numbers such as an embedding, or a database driver's value object.
 * `null`, `undefined`, `NaN` and `""` are missing.
 */
export type Cell = number | bigint | string | boolean | object | null | undefined;

/** Cells in column order, or a record of cells by column name. */
export type Row = ArrayLike<Cell> | object;

/** Any typed array. */
export type NumberArray = ArrayBufferView & (ArrayLike<number> | ArrayLike<bigint>);

/** Numbers, row by row. */
export interface FlatMatrix {
  /** The `rows × columns` numbers. `NaN` is a missing cell. */
  readonly data: NumberArray;
  /** The number of rows. */
  readonly rows: number;
  /** The number of columns. */
  readonly columns: number;
}

/** A column in which row `i` holds `values[codes[i]]`. The code −1 is a missing cell. Text here is always a category. */
export interface DictionaryColumn<Value = Cell> {
  /** For each row, the place of its value in `values`. */
  readonly codes: ArrayLike<number>;
  /** The different values of the column. */
  readonly values: readonly Value[];
}

/** A column of dates, as milliseconds since 1970 in UTC. `NaN` is a missing cell. */
export interface DateColumn {
  /** One time for each row. */
  readonly times: ArrayLike<number>;
}

/** What is read of an Arrow data type. */
export interface ArrowType {
  readonly typeId: number;
  readonly scale?: number;
  readonly dictionary?: ArrowType;
}

/** What is read of an Arrow vector. */
export interface ArrowVector<Value = unknown> {
  /** The number of rows. */
  readonly length: number;
  /** The type of the cells, which tells dates and decimals from plain numbers. */
  readonly type: ArrowType;
  /** The cell in one row. */
  get(row: number): Value | null;
}

/** What is read of an Arrow table or record batch. */
export interface ArrowTable {
  /** The names of the columns. */
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  /** The column at this place in the schema. */
  getChildAt(index: number): ArrowVector | null;
}

/** All the cells of one column. */
export type ColumnValues = ArrayLike<Cell> | DictionaryColumn | DateColumn | ArrowVector;

/** Columns of equal length, by name. */
export type Columns = { readonly [name: string]: ColumnValues };

export type Points = readonly Row[] | FlatMatrix | Columns | ArrowTable;

/** Rows known only to lie between two bounds, for the GFMM learners. */
export interface Intervals {
  /** The least value that each cell may have. */
  readonly lower: Points;
  /** The greatest value that each cell may have. */
  readonly upper: Points;
}

/** A table in any form that a model takes. */
export type Rows = Points | Intervals;

/** One label for each row, in any form that a column can have. */
export type Labels<L> = ArrayLike<L> | DictionaryColumn<L> | ArrowVector<L>;
