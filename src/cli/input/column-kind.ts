// Decides from a column's text whether it holds numbers, categories or measurements.

import { looksNumeric, type MissingValues } from "./numbers";
import { cellAt, type TextRow } from "./table";

/** Words among numbers are slips until there are this many, making up this share of the cells. */
const LEAST_WORDS = 5;
const LEAST_WORD_SHARE = 0.15;
/** More distinct numbers than this are measurements, not codes. */
const MOST_CODES = 10;
const MANY_CLASSES = 20;
const LEAST_ROWS_PER_NUMBERED_CLASS = 5;
const QUANTITY = /^[+-]?\d[\d.,]*\s?([\p{L}°℃℉][\p{L}°/²³.]*)$/u;

/** Measurements such as "39.1 mm" would lose their order as categories. */
function areQuantities(words: readonly string[]): boolean {
  const unit = QUANTITY.exec(words[0] ?? "")?.[1];
  if (unit === undefined) return false;
  const distinct = [...new Set(words)];
  return distinct.length > MOST_CODES && distinct.every((text) => QUANTITY.exec(text)?.[1] === unit);
}

/**
 * Those of `columns` that hold numbers and gaps alone, which `columnKind` need not see.
 * It goes row by row, as the cells lie in memory, which is several times as fast on a wide file.
 */
export function plainNumberColumns(
  rows: readonly TextRow[],
  columns: readonly number[],
  missing: MissingValues,
): Set<number> {
  const isPlain = (text: string) => looksNumeric(text) || missing.amongNumbers(text);
  let plain = columns.filter((column) => rows.some((row) => !missing.amongNumbers(cellAt(row, column))));
  for (const row of rows) plain = plain.filter((column) => isPlain(cellAt(row, column)));
  return new Set(plain);
}

/** `"mixed"` is a column of codes of which some are numbers, such as tickets or "2", "4" and "more". */
export function columnKind(
  cells: readonly string[],
  missing: MissingValues,
): "number" | "category" | "mixed" {
  const numbers: string[] = [];
  const words: string[] = [];
  for (const text of cells) {
    if (!missing.amongNumbers(text)) (looksNumeric(text) ? numbers : words).push(text);
  }
  if (areQuantities(words)) return "number";
  if (numbers.length === 0) return "category";
  const areWordsRare =
    words.length < Math.max(LEAST_WORDS, LEAST_WORD_SHARE * (words.length + numbers.length));
  if (areWordsRare && numbers.length >= words.length) return "number";
  const areWordsPlaceholders = new Set(words).size < LEAST_WORDS && new Set(numbers).size > MOST_CODES;
  return areWordsPlaceholders ? "number" : "mixed";
}

/** Why these labels do not look like classes, if they do not. */
export function reasonAgainstTarget(labels: readonly string[], missing: MissingValues): string | undefined {
  const distinct = [...new Set(labels)].filter((label) => !missing.amongNumbers(label));
  const counted = (noun: string) => `${distinct.length} different ${noun} in ${labels.length} rows`;
  const areMany = distinct.length > MANY_CLASSES;
  const areMostlyUnique = distinct.length > labels.length / 2;
  if (!distinct.every(looksNumeric)) {
    return areMany && areMostlyUnique ? `looks like an identifier: it has ${counted("values")}` : undefined;
  }
  const isContinuous = distinct.some((label) => /[.,]\d*[1-9]/.test(label))
    ? areMany || (areMostlyUnique && distinct.length > LEAST_ROWS_PER_NUMBERED_CLASS)
    : areMany && distinct.length * LEAST_ROWS_PER_NUMBERED_CLASS > labels.length;
  return isContinuous ? `looks continuous: it has ${counted("numbers")}` : undefined;
}
