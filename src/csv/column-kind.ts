// Decides from a column's text whether it holds numbers, dates or categories.

import { areLongDigits } from "../data/written-values";
import type { ColumnStore } from "./column-store";
import { looksLikeDate } from "./dates";
import type { MissingValues } from "./missing";
import { isCode, looksNumeric } from "./numbers";

/** Words among numbers are slips until there are this many, making up this share of the cells. */
const LEAST_WORDS = 5;
const LEAST_WORD_SHARE = 0.15;
/** More distinct numbers than this are measurements, not codes. */
const MOST_CODES = 10;
/** "2012-13" shows that "2011-12" is no month. */
const SEASON = /^\d{4}-\d\d$/;
const QUANTITY = /^[+-]?\d[\d.,]*\s?([\p{L}°℃℉][\p{L}°/²³.]*)$/u;

/** Measurements such as "39.1 mm" would lose their order as categories. */
function areQuantities(words: readonly string[]): boolean {
  const unit = QUANTITY.exec(words[0] ?? "")?.[1];
  if (unit === undefined) return false;
  return words.length > MOST_CODES && words.every((text) => QUANTITY.exec(text)?.[1] === unit);
}

/** What the cells of a file's column were read as. */
export type ColumnKind = "number" | "date" | "category";

export interface Verdict {
  readonly kind: ColumnKind;
  /** Why it is text, although some of its cells look like numbers or dates. */
  readonly doubt?: "leading zeros" | "words and numbers" | "words and dates";
}

/** Cells of one sort: the distinct texts, and how many cells there are. */
interface Sort {
  readonly texts: string[];
  count: number;
}

/** Whether the other cells are slips or placeholders among these values, and not a sign of codes. */
function prevail(values: Sort, others: readonly Sort[]): boolean {
  const count = others.reduce((total, sort) => total + sort.count, 0);
  const distinct = others.reduce((total, sort) => total + sort.texts.length, 0);
  const areRare = count < Math.max(LEAST_WORDS, LEAST_WORD_SHARE * (count + values.count));
  return (areRare && values.count >= count) || (distinct < LEAST_WORDS && values.texts.length > MOST_CODES);
}

export function judgeColumn(store: ColumnStore, missing: MissingValues): Verdict {
  const [number, date, word] = [0, 1, 2].map((): Sort => ({ texts: [], count: 0 }));
  if (store.format) ({ number, date })[store.format.kind].count = store.parsedCount;
  for (const [code, text] of store.texts.entries()) {
    const isNumeric = looksNumeric(text);
    if (isNumeric ? missing.given.has(text) : missing.amongNumbers(text)) continue;
    const sort = isNumeric ? number : looksLikeDate(text) ? date : word;
    sort.texts.push(text);
    sort.count += store.counts[code];
  }
  if (areQuantities(word.texts)) return { kind: "number" };
  if (date.count > number.count && word.texts.some((text) => SEASON.test(text))) return { kind: "category" };
  if (date.count > number.count)
    return prevail(date, [word, number]) ? { kind: "date" } : { kind: "category", doubt: "words and dates" };
  if (number.count === 0) return { kind: "category" };
  if (number.texts.some(isCode) && number.texts.every((text) => /^\d+$/.test(text)))
    return { kind: "category", doubt: number.texts.some(areLongDigits) ? undefined : "leading zeros" };
  return prevail(number, [word, date])
    ? { kind: "number" }
    : { kind: "category", doubt: "words and numbers" };
}
