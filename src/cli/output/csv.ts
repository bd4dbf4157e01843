import Papa from "papaparse";

/** The start of a formula, unless the cell is a lone sign or a signed number. */
const FORMULA = /^(?![+-]$|[+-][.,]?\d[\d.,]*(?:[eE][+-]?\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** Spreadsheets in some regions split cells at these. */
const OTHER_DELIMITER = /[;\t]/;

const FORMAT: Papa.UnparseConfig = {
  newline: "\n",
  escapeFormulae: FORMULA,
  quotes: (cell: unknown) => typeof cell === "string" && OTHER_DELIMITER.test(cell),
};

/** Whole lines of CSV, in which no text can become a formula. */
export function formatCsv(rows: readonly (readonly unknown[])[]): string {
  return rows.length === 0 ? "" : `${Papa.unparse(rows as unknown[][], FORMAT)}\n`;
}
