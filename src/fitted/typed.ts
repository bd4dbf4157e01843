// The types by which a model remembers its rows and labels. Nothing here exists at run time.

import type {
  ArrowTable,
  ArrowVector,
  Cell,
  DateColumn,
  DictionaryColumn,
  FlatMatrix,
  Intervals,
  Row,
  Rows,
} from "../data/inputs";
import type { Label } from "../data/labels";
import type { AsyncOptions } from "../workers/run-async";

/** For models whose calls take nothing beside the rows. */
export type NoExtras = Record<never, never>;

declare const recordType: unique symbol;

/** A row like `R`. Any key may be left out, since the model may not need it, and any cell may be missing. */
export type RowLike<R> = unknown extends R
  ? Row
  : { readonly [Key in keyof R]?: R[Key] | null } | readonly Cell[];

/** A table whose records, if it has any, are like `R`. */
export type RowsLike<R> = unknown extends R
  ? Rows
  : readonly RowLike<R>[] | Exclude<Rows, readonly unknown[]>;

/** The type of the records that a model was trained on, or `unknown`. */
export type RecordOf<Model> = Model extends { readonly [recordType]: infer R } ? R : unknown;

/** The members of a model whose type follows from its labels `L`, and from its records `R` if they are known. */
export interface Labelled<L extends Label | null, Given = NoExtras, R = unknown> {
  readonly [recordType]: R;
  /** The labels, ascending. The columns of `predictProba` are in this order. */
  readonly classes: readonly L[];
  /** The most probable class of each row. */
  predict(X: RowsLike<R>, given?: Given): L[];
  /** The most probable class of one row. For many rows, `predict` is faster. */
  predictOne(row: RowLike<R>, given?: Given): L;
  /** As `predict`, without holding up this thread. X must not change until it settles. */
  predictAsync(X: RowsLike<R>, options?: AsyncOptions | (AsyncOptions & Given)): Promise<L[]>;
}

type CellOf<Column> = Column extends DateColumn
  ? Date
  : Column extends DictionaryColumn<infer Value> | ArrowVector<infer Value>
    ? Value
    : Column extends ArrayLike<infer Value>
      ? Value
      : unknown;

/** A row of this form of table as a record, or `unknown` if its type does not name the columns. */
type RecordIn<Form> = 0 extends 1 & Form
  ? unknown
  : Form extends readonly (infer Item)[]
    ? string extends keyof Item
      ? unknown
      : Item extends ArrayLike<unknown>
        ? unknown
        : [keyof Item] extends [never]
          ? unknown
          : Item
    : Form extends ArrowTable | FlatMatrix | Intervals
      ? unknown
      : string extends keyof Form
        ? unknown
        : { [Name in keyof Form]: CellOf<Form[Name]> };

type LabelAmong<Value> = unknown extends Value ? Label : Extract<Value, Label | null>;

/** `Y` itself, unless it names a column that the table does not have. */
export type TargetIn<Form, Y> = Y extends string
  ? string extends Y
    ? Y
    : unknown extends RecordIn<Form>
      ? Y
      : Y extends keyof RecordIn<Form>
        ? Y
        : keyof RecordIn<Form> & string
  : Y;

/** The labels of the column that `Y` names in this form of table, or `L` if it is no name. */
export type LabelIn<Form, Y, L> = 0 extends 1 & Y
  ? L
  : [Y] extends [string]
    ? [Y] extends [keyof RecordIn<Form>]
      ? NonNullable<LabelAmong<RecordIn<Form>[Y]>>
      : Label
    : L;

/** What a model knows of its types after a fit on this form of table, with a column's name or labels of type `L` as `Y`. */
export type Trained<Form, Y, L extends Label | null, Given = NoExtras> = 0 extends 1 & Y
  ? Labelled<L, Given>
  : [Y] extends [string]
    ? Labelled<LabelIn<Form, Y, L>, Given, RecordIn<Form>>
    : Labelled<L, Given>;
