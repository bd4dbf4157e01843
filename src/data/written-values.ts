// Tells numbers and dates that are written as text from codes and words, by a whole column's texts.

import type { Category } from "./categories";
import { isPlaceholder, numberOf, timeOf } from "./cells";

const DIGITS = /^\s*\+?\d+\s*$/;
const PADDED = /^\s*(0\d|\+)/;
/** Padding on fewer of the cells than this is a slip, unless it gives all of them one width. */
const LEAST_PADDED_SHARE = 0.02;
/** A column needs this many different numbers or dates for its other texts to be stray. */
const LEAST_VALUES = 20;
/** More different texts than this with digits in them, such as "V45", are codes. */
const MOST_STRAY_CODES = 3;
/** A decimal comma, a percentage or a currency, which only the file's reader can be told how to read. */
const FORMATTED = /^(?=.*[,%\p{Sc}])[+-]?\p{Sc}?\s?\d[\d.\s]*(,\d+)?\s?[%\p{Sc}]?$/u;

type Counts = ReadonlyMap<Category, number>;
export type WrittenType = "number" | "date" | "string";

export function typeOfText(text: string): WrittenType {
  if (Number.isFinite(numberOf(text))) return "number";
  return Number.isNaN(timeOf(text)) ? "string" : "date";
}

/** Whether they are more digits than a float holds. */
export function areLongDigits(text: string): boolean {
  return text.length > 15 && DIGITS.test(text) && !Number.isSafeInteger(Number(text));
}

/** Whether the text would not come back from its number. */
export function mayBeCode(text: string): boolean {
  return PADDED.test(text) || areLongDigits(text);
}

/** For a column that holds only numbers, of which some may be codes. A minus or a fraction shows that none is. */
export function areCodes(counts: Counts): boolean {
  const widths = new Set<number>();
  let [cells, padded, areLong] = [0, 0, false];
  for (const [value, count] of counts) {
    const text = String(value).trim();
    if (isPlaceholder(text)) continue;
    if (!DIGITS.test(text)) return false;
    widths.add(text.length);
    cells += count;
    if (PADDED.test(text)) padded += count;
    areLong ||= areLongDigits(text);
  }
  return areLong || widths.size === 1 || padded >= LEAST_PADDED_SHARE * cells;
}

/** The type that a column of text would have but for some cells that cannot be read. As text, it would lose its order. */
export function spoiltType(counts: Counts): "number" | "date" | undefined {
  const found = { number: 0, date: 0, formatted: 0, codes: 0, words: 0 };
  for (const value of counts.keys()) {
    const text = String(value);
    const type = typeOfText(text);
    if (type !== "string") found[type]++;
    else if (FORMATTED.test(text)) found.formatted++;
    else if (!isPlaceholder(text)) found[/\d/.test(text) ? "codes" : "words"]++;
    if (found.codes > MOST_STRAY_CODES || (type === "number" && DIGITS.test(text) && mayBeCode(text)))
      return undefined;
  }
  const numbers = found.number + found.formatted;
  const [values, others] = [Math.max(numbers, found.date), Math.min(numbers, found.date)];
  if (values < LEAST_VALUES || others > MOST_STRAY_CODES || found.words > values / 2) return undefined;
  return numbers > found.date ? "number" : "date";
}
