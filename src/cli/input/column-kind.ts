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

/** `"mixed"` is a column of codes of which some are numbers, such as tickets or "2", "4" and "more". */
type ColumnKind = "number" | "category" | "mixed";

/** The cells of one column that are not missing. */
interface Contents {
  numberCount: number;
  /** Distinct numbers, until there are too many for codes. */
  readonly numbers: Set<string>;
  readonly words: string[];
}

function kindOf({ numberCount, numbers, words }: Contents): ColumnKind {
  if (areQuantities(words)) return "number";
  if (numberCount === 0) return "category";
  const areWordsRare = words.length < Math.max(LEAST_WORDS, LEAST_WORD_SHARE * (words.length + numberCount));
  if (areWordsRare && numberCount >= words.length) return "number";
  const areWordsPlaceholders = new Set(words).size < LEAST_WORDS && numbers.size > MOST_CODES;
  return areWordsPlaceholders ? "number" : "mixed";
}

/** It goes row by row, as the cells lie in memory, which is several times as fast on a wide file. */
export function columnKinds(
  rows: readonly TextRow[],
  columns: readonly number[],
  missing: MissingValues,
): Map<number, ColumnKind> {
  const contents = columns.map((): Contents => ({ numberCount: 0, numbers: new Set(), words: [] }));
  for (const row of rows) {
    for (let at = 0; at < columns.length; at++) {
      const text = cellAt(row, columns[at]);
      if (missing.amongNumbers(text)) continue;
      const found = contents[at];
      if (looksNumeric(text)) {
        found.numberCount++;
        if (found.numbers.size <= MOST_CODES) found.numbers.add(text);
      } else {
        found.words.push(text);
      }
    }
  }
  return new Map(columns.map((column, at) => [column, kindOf(contents[at])]));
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
