// The rows of totals that a spreadsheet adds to a table.

import { looksNumeric } from "./numbers";
import type { TextRow } from "./text-table";

export const MOST_SUMMARY_ROWS = 6;
const TOTAL =
  /^((grand|sub|overall)[ -]?)?(totals?|totale|totaal|totalt|sum|summe|suma|somme|gesamt(summe|ergebnis)?)( général| general)?\s?:?$/i;
/** Alone, these are as likely to be categories. */
const STATISTIC = /^(average|avg|mean|median|min|minimum|max|maximum|count):?$/i;

/**
 * How many of the last rows sum up the table. Such a row has numbers and one word, such as "Total", and `isValue`
 * denies that this word is among the values of its column.
 */
export function countSummaryRows(
  last: readonly TextRow[],
  isValue: (column: number, text: string) => boolean,
): number {
  const captions = last.map(({ cells }, at) => {
    const words = cells.filter((cell) => cell !== "" && cell !== "-" && !looksNumeric(cell));
    const column = cells.indexOf(words[0]);
    const isKnown =
      isValue(column, words[0]) || last.slice(0, at).some((row) => row.cells[column] === words[0]);
    return words.length === 1 && !isKnown ? words[0] : "";
  });
  const summary = captions.slice(
    1 + captions.findLastIndex((text) => !TOTAL.test(text) && !STATISTIC.test(text)),
  );
  return summary.some((text) => TOTAL.test(text)) ? summary.length : 0;
}

/** A spreadsheet closes a group of rows with the label "basic Total". */
export function isSubtotal(label: string, labelAbove: string): boolean {
  return label.endsWith(" Total") && label === `${labelAbove} Total`;
}
