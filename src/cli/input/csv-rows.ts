// Splits blocks of text into rows of cells, each with the line that it starts on.

import Papa from "papaparse";
import { lineError } from "../errors";
import type { TextRow } from "./table";
import { countLineEnds, MAX_ROW_LENGTH, type TextBlock } from "./text";

const QUOTE_FIX = 'Put the whole cell in quotes, and double each quote inside it ("")';

export interface SplitBlock {
  readonly rows: TextRow[];
  /** The last row, if the block ends inside its quotes. */
  readonly rest: TextBlock;
  /** The first row with text after a closing quote. */
  readonly badQuoteLine: number | undefined;
}

/** The parser takes a quote after a space, as in `a, "b"`, for part of the text. */
function trimCell(cell: string): string {
  const text = cell.trim();
  const isQuoted = text.length > 1 && cell[0] === " " && text.startsWith('"') && text.endsWith('"');
  return isQuoted ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

export function splitBlock({ text, firstLine }: TextBlock, delimiter: string): SplitBlock {
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false });
  const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
  const mayHaveLineEndsInCells = countLineEnds(text) !== data.length;
  let nextLine = firstLine;
  const rows = data.map((cells) => {
    const line = nextLine++;
    if (mayHaveLineEndsInCells) nextLine += countLineEnds(cells.join(""));
    for (let column = 0; column < cells.length; column++) cells[column] = trimCell(cells[column]);
    return { line, cells };
  });
  const badRow = errors[0]?.row;
  return {
    rows,
    rest: { text: text.slice(meta.cursor), firstLine: nextLine },
    badQuoteLine: badRow === undefined ? undefined : (rows[badRow]?.line ?? nextLine),
  };
}

/** Never yields an empty batch. */
export async function* splitRows(
  source: string,
  blocks: AsyncIterable<TextBlock>,
  delimiter: string,
): AsyncGenerator<TextRow[]> {
  let open: TextBlock | undefined;
  for await (const block of blocks) {
    const joined = open ? { text: open.text + block.text, firstLine: open.firstLine } : block;
    const { rows, rest, badQuoteLine } = splitBlock(joined, delimiter);
    if (badQuoteLine !== undefined) {
      throw lineError(source, badQuoteLine, `a quoted cell does not end at its closing quote. ${QUOTE_FIX}`);
    }
    open = rest.text === "" ? undefined : rest;
    if (rest.text.length > MAX_ROW_LENGTH) break;
    if (rows.length > 0) yield rows;
  }
  if (open) throw lineError(source, open.firstLine, `a quote opens and never closes. ${QUOTE_FIX}`);
}
