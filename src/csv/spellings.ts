// Spreadsheets and scripts respell values, as from true to TRUE or from 1 to 1.0.

import { showList } from "../core/errors";
import { columnTitle, looseName, type TextTable } from "./text-table";

/** A comma before exactly three digits may group thousands, so such text is not taken for a number. */
const NUMERAL = /^[+-]?(?=[.,]?\d)\d*(?:\.\d*|,(?!\d{3}$)\d+)?(?:e[+-]?\d+)?$/;

/** The same for all spellings of a value. */
export function spellingKey(text: string): string | number {
  const loose = looseName(text).replace(/(?<=[^.])\.$/, "");
  const value = NUMERAL.test(loose) ? Number(loose.replace(",", ".")) : Number.NaN;
  // Longer codes would be rounded into each other.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : loose;
}

/** Returns a search for the known values of which a text is a spelling. */
export function spellingFinder<Value>(known: readonly Value[]): (text: string) => readonly Value[] {
  const alike = new Map<string | number, Value[]>();
  for (const value of known) {
    const key = spellingKey(String(value));
    alike.set(key, [...(alike.get(key) ?? []), value]);
  }
  return (text) => alike.get(spellingKey(text)) ?? [];
}

/** "Yes" and "yes." may be one value, but "a" and "A" may be two, so the user decides. */
export function noteAlikeSpellings(table: TextTable, column: number, texts: readonly string[]): void {
  const subject = `Kept values of ${columnTitle(table, column)} apart that are spelt alike`;
  const spellings = new Map<string | number, string>();
  for (const text of texts) {
    const key = spellingKey(text);
    const alike = spellings.get(key);
    if (alike === undefined) spellings.set(key, text);
    else if (alike !== text) table.notes.add(subject, showList([alike, text]));
  }
}
