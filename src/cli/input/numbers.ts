// Numbers and missing values as spreadsheets and people write them.

import { show } from "../../core/errors";
import { cellAt, cellInputError, columnTitle, type ReadOptions, type TextRow, type TextTable } from "./table";

export const DECIMAL_MARKS = ["point", "comma"] as const;
type DecimalMark = (typeof DECIMAL_MARKS)[number];

const MISSING = ["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "null", "NULL", "NaN", "nan", "\\N"];
/** Among text these can be real values, such as "none" or "Na". Among numbers they cannot. */
const MISSING_NUMBER = /^(na|n\/a|n\.a\.|nan|null|none|nil|[-–—.])$/i;
const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const CURRENCY = /^([+-]?)\p{Sc}\s?|\s?\p{Sc}$/u;

function notation(decimal: string, group: string): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${group}\\s'’]\\d{3})+|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3}`;
  return new RegExp(
    `^([+-]?)(?=[${decimal}]?\\d)(${grouped}|\\d*)(?:[${decimal}](\\d*))?(?:[eE]([+-]?\\d+))?(\\s?%)?$`,
  );
}

const NOTATIONS: Record<DecimalMark, RegExp> = { point: notation(".", ","), comma: notation(",", ".") };

/** Up to here, digits and powers of ten are exact in float64, so their quotient is rounded correctly. */
const EXACT_DIGITS = 15;
const ZERO = "0".charCodeAt(0);

/** The usual cell, such as -12.5, read much faster than by `Number`. NaN for any other. */
function parseShort(text: string, mark: DecimalMark): number {
  const markDigit = (mark === "point" ? "." : ",").charCodeAt(0) - ZERO;
  const start = text[0] === "-" ? 1 : 0;
  let digits = 0;
  let divisor = 0;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      divisor *= 10;
    } else if (digit === markDigit && divisor === 0) divisor = 1;
    else return Number.NaN;
  }
  const count = text.length - start - Math.sign(divisor);
  if (count === 0 || count > EXACT_DIGITS) return Number.NaN;
  return (start === 1 ? -digits : digits) / (divisor || 1);
}

/** NaN if the text is not a finite number with this decimal mark. */
export function parseNumber(text: string, mark: DecimalMark): number {
  const short = parseShort(text, mark);
  if (!Number.isNaN(short) || text === "") return short;
  const value = mark === "point" && PLAIN.test(text) ? Number(text) : parseFormatted(text, mark);
  return Number.isFinite(value) ? value : Number.NaN;
}

function parseFormatted(text: string, mark: DecimalMark): number {
  const signed = text.replace(/^\((.+)\)$/, "-$1").replace(/^[−–]/, "-");
  const parts = NOTATIONS[mark].exec(signed.replace(CURRENCY, "$1"));
  if (!parts) return Number.NaN;
  const [, sign, whole, fraction = "", exponent = "0", percent] = parts;
  // Shifting the exponent keeps 1.1% equal to 0.011, which dividing by 100 would not.
  return Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}e${Number(exponent) - (percent ? 2 : 0)}`);
}

function marksFitting(text: string): DecimalMark[] {
  return DECIMAL_MARKS.filter((mark) => !Number.isNaN(parseNumber(text, mark)));
}

export function looksNumeric(text: string): boolean {
  return !Number.isNaN(parseNumber(text, "point")) || !Number.isNaN(parseNumber(text, "comma"));
}

export class MissingValues {
  private readonly spellings: ReadonlySet<string>;

  constructor({ missing = [] }: ReadOptions) {
    this.spellings = new Set([...MISSING, ...missing.map((text) => text.trim())]);
  }

  amongText(text: string): boolean {
    return this.spellings.has(text);
  }

  amongNumbers(text: string): boolean {
    return this.spellings.has(text) || MISSING_NUMBER.test(text);
  }
}

/** Reads the number columns of one file, which has one decimal mark throughout. */
export class NumberReader {
  private mark: DecimalMark | undefined;
  private reasonForMark = "--decimal";
  private readonly missing: MissingValues;
  /** Only `--missing` can make a valid number, such as -999, stand for a missing one. */
  private readonly hasMissingNumbers: boolean;

  constructor(
    private readonly table: TextTable,
    private readonly columns: readonly number[],
    options: ReadOptions,
    /** Further ways out for a cell that is not a number. */
    private readonly otherFixes: (column: number) => string = () => "",
  ) {
    this.mark = options.decimal;
    this.missing = new MissingValues(options);
    this.hasMissingNumbers = options.missing?.some(looksNumeric) ?? false;
  }

  /** Call on each batch before `read`: one cell such as 1,5 settles what 1,234 means in all others. */
  learnMark(rows: readonly TextRow[]): void {
    if (this.mark) return;
    for (const row of rows) {
      for (const column of this.columns) {
        const text = cellAt(row, column);
        if (!text.includes(".") && !text.includes(",")) continue;
        const marks = marksFitting(text);
        if (marks.length === 1 && !this.missing.amongNumbers(text)) {
          this.settle(marks[0], row, column);
          return;
        }
      }
    }
  }

  /** NaN for a missing value. */
  read(row: TextRow, column: number): number {
    const text = cellAt(row, column);
    if (this.hasMissingNumbers && this.missing.amongNumbers(text)) return Number.NaN;
    const value = parseNumber(text, this.mark ?? "point");
    if (Number.isNaN(value)) {
      if (this.missing.amongNumbers(text)) return value;
      throw cellInputError(this.table, row, column, this.whyNoNumber(text, column));
    }
    if (!this.mark && (text.includes(".") || text.includes(","))) this.assumePoint(row, column);
    if (text[text.length - 1] === "%") {
      this.table.notes.add(
        `Read the percentages in ${columnTitle(this.table, column)} as fractions (5% is 0.05)`,
      );
    }
    return value;
  }

  private settle(mark: DecimalMark, row: TextRow, column: number): void {
    this.mark = mark;
    this.reasonForMark = `${show(cellAt(row, column))} on line ${row.line}`;
  }

  /** 1.234 is taken at face value, except between semicolons, which go with decimal commas. */
  private assumePoint(row: TextRow, column: number): void {
    const text = cellAt(row, column);
    if (text.includes(",") || this.table.delimiter === ";") {
      const readings = DECIMAL_MARKS.map((mark) => `${parseNumber(text, mark)} (--decimal ${mark})`);
      throw cellInputError(
        this.table,
        row,
        column,
        `could be ${readings.join(" or ")}; give one of these options`,
      );
    }
    this.settle("point", row, column);
  }

  private whyNoNumber(text: string, column: number): string {
    const fix = looksNumeric(text)
      ? `does not fit the decimal ${this.mark} of ${this.reasonForMark}. Write all numbers one way`
      : `is not a number, in a column of numbers. Write a bare number, empty the cell, or give --missing ${show(text)}`;
    return fix + this.otherFixes(column);
  }
}
