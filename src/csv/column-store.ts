// Holds the cells of one column compactly until the file has ended, and its kind can be judged.

import { DATES } from "./dates";
import { type Codes, capacityAfter, codesFor, copiedInto } from "./growing-array";
import type { MissingValues } from "./missing";
import { isCode, NUMBERS } from "./numbers";
import type { ReadOptions } from "./options";
import { styleShownBy, type ValueFormat } from "./value-reader";

/** The dictionaries of all columns together hold about this many numbers and dates. */
const DICTIONARY_BUDGET = 2 ** 20;
const FEWEST_ENTRIES = 16;
/**
 * Numbers of this `length` take about as much room in the file as in a float64, so only `count` of them go into
 * the dictionary. In a wide table, filling all the dictionaries would take longer than the rest of the reading.
 */
const LONG_NUMBERS = { usual: { length: 8, count: 256 }, wide: { length: 4.5, count: FEWEST_ENTRIES } };
const WIDE = 200;
/** V8 makes a piece this long of a string a view, which would keep the whole block of the file alive. */
const SHORTEST_VIEW = 13;

/** What the stores of one file share. */
export interface StoreContext {
  readonly options: ReadOptions;
  readonly missing: MissingValues;
  width: number;
  /** 0 if there is no telling. */
  expectedRows: number;
}

/**
 * Each distinct text goes into a dictionary, and a cell is its code, of one to four bytes. Once the dictionary
 * has many numbers or dates, further ones are parsed on arrival into `values`. A NaN there stands for the next of `codes`.
 */
export class ColumnStore {
  readonly texts: string[] = [];
  readonly counts: number[] = [];
  readonly firstLines: number[] = [];
  rows = 0;
  /** What `values` holds, if anything. */
  format: ValueFormat | undefined;
  private style: string | undefined;
  private readonly codeOf = new Map<string, number>();
  private codes: Codes = new Uint8Array(0);
  private codeCount = 0;
  private values = new Float64Array(0);
  private nextReview = FEWEST_ENTRIES;

  constructor(
    private readonly context: StoreContext,
    /** Whether every spelling must be kept. */
    private readonly isText: boolean,
  ) {}

  get parsedCount(): number {
    return this.rows - this.codeCount;
  }

  get byteLength(): number {
    return this.codeCount * this.codes.BYTES_PER_ELEMENT + (this.format ? 8 * this.rows : 0);
  }

  has(text: string): boolean {
    return this.codeOf.has(text);
  }

  add(text: string, line: number): void {
    if (this.format && this.addValue(this.format, text)) return;
    const code = this.codeOf.get(text) ?? this.addText(text, line);
    if (this.codeCount === this.codes.length) {
      const capacity = capacityAfter(this.codeCount, this.format ? 0 : this.context.expectedRows);
      this.codes = copiedInto(codesFor(this.texts.length, capacity), this.codes, this.codeCount);
    }
    this.codes[this.codeCount++] = code;
    this.counts[code]++;
    this.rows++;
    if (this.texts.length === this.nextReview) this.review();
  }

  /** One code for each row. Values that were parsed on arrival are written out again, and join `texts`. */
  toCodes(): Codes {
    const { format, rows, codes, values } = this;
    if (!format) return codes.subarray(0, rows);
    const style = this.style ?? format.styles[0];
    const codeOfValue = new Map(this.texts.map((text, code) => [format.parse(text, style), code]));
    const all = new Uint32Array(rows);
    for (let row = 0, next = 0; row < rows; row++) {
      const value = values[row];
      if (Number.isNaN(value)) {
        all[row] = codes[next++];
        continue;
      }
      all[row] = codeOfValue.get(value) ?? this.addText(format.show(value), 0);
      codeOfValue.set(value, all[row]);
      this.counts[all[row]]++;
    }
    return all;
  }

  /** One value for each row, given that of each of `texts`. The store is of no use afterwards. */
  toValues(valueOfCode: readonly number[]): Float64Array {
    const { rows, codes } = this;
    const values = this.format ? this.values.subarray(0, rows) : new Float64Array(rows).fill(Number.NaN);
    for (let row = 0, next = 0; next < this.codeCount; row++)
      if (Number.isNaN(values[row])) values[row] = valueOfCode[codes[next++]];
    return values;
  }

  private addText(text: string, line: number): number {
    const own = text.length < SHORTEST_VIEW ? text : ` ${text}`.slice(1);
    const code = this.texts.push(own) - 1;
    this.codeOf.set(own, code);
    this.counts.push(0);
    this.firstLines.push(line);
    if (code === 2 ** (8 * this.codes.BYTES_PER_ELEMENT))
      this.codes = copiedInto(codesFor(code + 1, this.codes.length), this.codes, this.codeCount);
    return code;
  }

  private addValue(format: ValueFormat, text: string): boolean {
    const value = this.parse(format, text);
    if (this.rows >= this.values.length) {
      const capacity = capacityAfter(this.rows, this.context.expectedRows);
      this.values = copiedInto(new Float64Array(capacity), this.values, this.rows);
    }
    this.values[this.rows] = value;
    if (Number.isNaN(value)) return false;
    this.rows++;
    return true;
  }

  /** NaN for a text that must go into the dictionary, since it bears on how the column or the file is read. */
  private parse(format: ValueFormat, text: string): number {
    const { given } = this.context.missing;
    if ((given.size > 0 && given.has(text)) || isCode(text)) return Number.NaN;
    if (this.style !== undefined) return format.parse(text, this.style);
    if (!format.mayDependOnStyle(text)) return format.parse(text, format.styles[0]);
    this.style = styleShownBy(format, text);
    const [first, second] = format.styles.map((style) => format.parse(text, style));
    return first === second ? first : Number.NaN;
  }

  /** Each time the dictionary has doubled, decides whether to parse on arrival from now on. */
  private review(): void {
    const { texts, context } = this;
    this.nextReview *= 2;
    if (this.isText || this.format) return;
    const latest = texts.slice(-FEWEST_ENTRIES);
    const isFull = 2 * texts.length > Math.min(2 ** 16, DICTIONARY_BUDGET / context.width);
    const long = context.width < WIDE ? LONG_NUMBERS.usual : LONG_NUMBERS.wide;
    const areLong = texts.length >= long.count && latest.join("").length >= long.length * latest.length;
    const formats: ValueFormat[] = isFull ? [NUMBERS, DATES] : areLong ? [NUMBERS] : [];
    this.format = formats.find(
      ({ styles, parse }) =>
        latest.filter((text) => styles.some((style) => !Number.isNaN(parse(text, style)))).length >
        latest.length / 2,
    );
    if (!this.format) return;
    this.style = context.options[this.format.option];
    this.values = new Float64Array(this.rows).fill(Number.NaN);
  }
}
