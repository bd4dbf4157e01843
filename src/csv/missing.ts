// The spellings of a missing value.

import { isPlaceholder } from "../data/cells";
import type { ReadOptions } from "./options";

const MISSING = ["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "null", "NULL", "NaN", "nan", "\\N"];
/** Programs write these for a missing value. "NA" and "null" may also be what someone called a class. */
const NEVER_A_CLASS = new Set(["", "#N/A", "<NA>", "NaN", "\\N"]);
/** North America, Namibia, or the answer "not applicable". */
const MAY_BE_VALUE = /^n\/?a$/i;

export class MissingValues {
  /** Only these can make a valid number, such as -999, stand for a missing one. */
  readonly given: ReadonlySet<string>;
  private readonly spellings: ReadonlySet<string>;

  constructor({ missing = [] }: ReadOptions) {
    this.given = new Set(missing.map((text) => text.trim()));
    this.spellings = new Set([...MISSING, ...this.given]);
  }

  amongLabels(text: string): boolean {
    return NEVER_A_CLASS.has(text) || this.given.has(text);
  }

  amongText(text: string): boolean {
    return this.spellings.has(text);
  }

  /** Whether this spelling is a value after all, in a column of text that marks what is missing by empty cells. */
  isValueBesideEmptyCells(text: string): boolean {
    return this.spellings.has(text) && MAY_BE_VALUE.test(text) && !this.given.has(text);
  }

  /** Among dates too. */
  amongNumbers(text: string): boolean {
    return this.given.has(text) || isPlaceholder(text);
  }
}
