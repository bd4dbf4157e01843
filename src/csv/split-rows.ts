// Splits blocks of text into rows of cells, each with the line that it starts on.

import Papa from "papaparse";
import { lineError, type Origin } from "./errors";
import { countLineEnds, MAX_ROW_LENGTH, type TextBlock } from "./text";
import type { TextRow } from "./text-table";

const QUOTE_FIX = 'Put the whole cell in quotes, and double each quote inside it ("")';

export interface SplitBlock {
  readonly rows: TextRow[];
  /** The last row, if the block ends inside its quotes. */
  readonly rest: TextBlock;
  /** The first row with text after a closing quote. */
  readonly badQuoteLine: number | undefined;
}

/**
 * The parser takes a quote for part of the text if it follows a space, as in `a, "b"`, or the byte-order mark
 * of a second file that was joined on. Matching whole quoted cells leaves the quotes inside them alone.
 */
function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!text.includes(' "') && !text.includes('\uFEFF"')) return text;
  const ends = `\\n\\u{${delimiter.codePointAt(0)?.toString(16)}}`;
  const space = delimiter === " " ? "\\uFEFF" : " \\uFEFF";
  const quotedCell = `(?<![^${ends}])[${space}]*("[^"]*(?:""[^"]*)*(?:"(?= *[${ends}])|$))`;
  return text.replace(new RegExp(quotedCell, "gu"), "$1");
}

export function splitBlock(block: TextBlock, delimiter: string): SplitBlock {
  const text = withoutSpaceBeforeQuotes(block.text, delimiter);
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false });
  const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
  const mayHaveLineEndsInCells = countLineEnds(text) !== data.length;
  let nextLine = block.firstLine;
  const rows = data.map((cells) => {
    const line = nextLine++;
    if (mayHaveLineEndsInCells) nextLine += countLineEnds(cells.join(""));
    for (let column = 0; column < cells.length; column++) cells[column] = cells[column].trim();
    return { line, cells };
  });
  const badRow = errors[0]?.row;
  return {
    rows,
    rest: { text: text.slice(meta.cursor), firstLine: nextLine },
    badQuoteLine: badRow === undefined ? undefined : (rows[badRow]?.line ?? nextLine),
  };
}

/** Carries a row over from one block to the next. */
export class RowSplitter {
  private open: TextBlock | undefined;

  constructor(
    private readonly origin: Origin,
    private readonly delimiter: string,
  ) {}

  split(block: TextBlock): TextRow[] {
    const { open } = this;
    const joined = open ? { text: open.text + block.text, firstLine: open.firstLine } : block;
    const { rows, rest, badQuoteLine } = splitBlock(joined, this.delimiter);
    if (badQuoteLine !== undefined) {
      throw lineError(
        this.origin,
        badQuoteLine,
        `a quoted cell does not end at its closing quote. ${QUOTE_FIX}`,
      );
    }
    this.open = rest.text === "" ? undefined : rest;
    if (rest.text.length > MAX_ROW_LENGTH) this.end();
    return rows;
  }

  end(): void {
    if (this.open)
      throw lineError(this.origin, this.open.firstLine, `a quote opens and never closes. ${QUOTE_FIX}`);
  }
}
