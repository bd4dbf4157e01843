// A file with one JSON object a line, as a table of text.

import { show } from "../core/errors";
import { isRecord } from "../core/options";
import { looseName } from "../data/spellings";
import { lineError, type Origin } from "./errors";
import type { TextBlock } from "./text";
import { Notes, type TextRow, type TextTable } from "./text-table";

const STRING_OR_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*")|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|\bNaN\b/g;

/** Numbers become strings, since JSON.parse would respell the label 1.0 and round a long identifier. */
function parseRecord(origin: Origin, line: number, text: string): Record<string, unknown> {
  const problem = () =>
    lineError(origin, line, `found ${show(text)}; expected one whole JSON object on each line`);
  let record: unknown;
  try {
    record = JSON.parse(text.replace(STRING_OR_NUMBER, (token, string) => string ?? `"${token}"`));
  } catch {
    throw problem();
  }
  if (!isRecord(record)) throw problem();
  return record;
}

export class JsonLinesReader {
  /** Undefined until there is a record. */
  table: TextTable | undefined;
  private readonly names: string[] = [];
  private readonly notes = new Notes();
  private readonly exact = new Map<string, number>();
  private readonly loose = new Map<string, number>();

  constructor(private readonly origin: Origin) {}

  read({ text, firstLine }: TextBlock): TextRow[] {
    const lines = text.split("\n").map((line) => line.trim());
    const rows = lines.flatMap((line, at) => (line === "" ? [] : this.readRow(firstLine + at, line)));
    const { origin, names, notes } = this;
    this.table ??= {
      ...origin,
      names,
      get width() {
        return names.length;
      },
      delimiter: null,
      notes,
    };
    return rows;
  }

  private readRow(line: number, text: string): TextRow {
    const record = parseRecord(this.origin, line, text);
    const cells = this.names.map(() => "");
    for (const [key, value] of Object.entries(record)) {
      const isNested = typeof value === "object" && value !== null;
      if (isNested) this.notes.add(`Read the nested values of ${show(key)} as text`);
      cells[this.columnOf(key, record)] = isNested ? JSON.stringify(value) : String(value ?? "").trim();
    }
    return { line, cells };
  }

  /** Another spelling of a key is the same column, unless a record has both. */
  private columnOf(key: string, record: object): number {
    const known = this.exact.get(key);
    if (known !== undefined) return known;
    const alike = this.loose.get(looseName(key));
    if (alike !== undefined && !Object.hasOwn(record, this.names[alike])) return alike;
    const column = this.names.push(key) - 1;
    this.exact.set(key, column);
    this.loose.set(looseName(key), column);
    return column;
  }
}
