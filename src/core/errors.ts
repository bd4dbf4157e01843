/** The kinds of cause. docs/estimators.md describes them. */
export type ErrorCode =
  | "invalid-data"
  | "invalid-option"
  | "invalid-file"
  | "newer-file"
  | "not-fitted"
  | "overtaken"
  | "out-of-memory"
  | "unavailable";

export interface ErrorDetails extends ErrorOptions {
  readonly code?: ErrorCode;
  readonly row?: number;
  readonly column?: string | number;
}

/** The error that the library throws for anything its caller can put right. */
export class HyperboxesError extends Error {
  /** Tells it from other errors where `instanceof` cannot. */
  override readonly name = "HyperboxesError";
  /** The kind of cause, for a program to act on. */
  readonly code: ErrorCode;
  /** The row of X or y that is at fault, from 0. */
  readonly row?: number;
  /** The column at fault: its name, or its number from 0 if the columns have no names. */
  readonly column?: string | number;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message, details);
    this.code = details.code ?? "invalid-data";
    this.row = details.row;
    this.column = details.column;
  }
}

export function optionError(message: string): HyperboxesError {
  return new HyperboxesError(message, { code: "invalid-option" });
}

/** Writes a message, with each row that it mentions passed through `number`. */
type Wording = (number: (row: number) => number) => string;

/** An error about one row. It keeps its wording, so that it can be told again with other row numbers. */
export class RowError extends HyperboxesError {
  declare readonly row: number;
  readonly #wording: Wording;

  constructor(row: number, wording: Wording, column?: string | number) {
    super(wording(Number), { row, column });
    this.#wording = wording;
  }

  /** The same error for the whole of a table, of which it was found in the part that has these rows. */
  within(rows: ArrayLike<number>): RowError {
    return new RowError(rows[this.row], (number) => this.#wording((row) => number(rows[row])), this.column);
  }
}

const LONGEST_QUOTE = 60;
const LONGEST_LIST = 12;

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (typeof value === "bigint") return `the bigint ${value}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) {
    const isShort = value.length <= LONGEST_LIST && value.every((item) => typeof item !== "object");
    return isShort ? `[${value.map(show).join(", ")}]` : `an array of ${plural(value.length, "item")}`;
  }
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return kind === "Object" ? "an object" : `an object of type ${kind}`;
}

export function showList(values: readonly unknown[]): string {
  const shown = values.slice(0, LONGEST_LIST).map(show).join(", ");
  return values.length > LONGEST_LIST ? `${shown} and ${values.length - LONGEST_LIST} more` : shown;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
