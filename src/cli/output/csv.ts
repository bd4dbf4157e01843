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
export function formatCsv(rows: unknown[][]): string {
  if (rows.length === 0) return "";
  // Alone on its line, an empty cell would read as no row at all.
  if (rows[0].length === 1 && rows.some(([cell]) => cell === null))
    return rows.map((cells) => (cells[0] === null ? '""\n' : formatCsv([cells]))).join("");
  return `${Papa.unparse(rows, FORMAT)}\n`;
}
