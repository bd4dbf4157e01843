// What a caller can say about a file, and how messages name those options.

import { show } from "../core/errors";
import type { DateOrder, DecimalMark } from "../data/notation";

/** Words an option for a message: its name alone, or with the value that would help. */
export type OptionWording = (name: string, value?: string | boolean | readonly string[]) => string;

export const wordForCode: OptionWording = (name, value) =>
  value === undefined ? `the option ${name}` : `{ ${name}: ${show(value)} }`;

/** How to read a file. What is left out is worked out from the file. */
export interface ReadOptions {
  /** What messages call the file. Default: the name of a `File`, or "the file". */
  readonly name?: string;
  /** Such as `"windows-1252"`. Default: UTF-8, or UTF-16 after its byte-order mark. */
  readonly encoding?: string;
  /** The one character between cells. */
  readonly delimiter?: string;
  /** Whether the first row holds the names of the columns. */
  readonly header?: boolean;
  /** Whether one and a half is `1.5` or `1,5`. */
  readonly decimal?: DecimalMark;
  /** Whether `01/02/2024` is in February (`"day-first"`) or in January. */
  readonly dateOrder?: DateOrder;
  /** Further spellings of a missing value, such as `"-999"`. They apply to the target too. */
  readonly missing?: readonly string[];
  /** For a program with flags or controls of its own: how its users know each option that a message suggests. */
  readonly wordOption?: OptionWording;
}

/** A column that is read, but is no feature. */
export interface AsideColumn {
  /** Without it, nothing is set aside under this key. */
  readonly column?: string;
  /** Default: what its cells look like. */
  readonly kind?: "number" | "date" | "category";
  /** Whether the file may lack a column of this name. Nothing is then set aside under this key. */
  readonly optional?: boolean;
}

/** What to do with the columns. Each is given by its name, or by its number from 1, as in `"3"`. */
export interface ColumnOptions {
  /** The column of labels, which becomes `y`. Rows without a label are left out. */
  readonly target?: string;
  /** Columns to leave out of `X`. */
  readonly ignore?: readonly string[];
  /** Columns to read as categories, even if they look like numbers or dates. */
  readonly categorical?: readonly string[];
  /** Columns to read as numbers, even if they look like codes. */
  readonly numeric?: readonly string[];
  /** Columns to learn from, even if they look like identifiers. */
  readonly use?: readonly string[];
  /** Columns to return apart from `X`, such as weights, each under a key of your choice. */
  readonly setAside?: Readonly<Record<string, AsideColumn>>;
}
