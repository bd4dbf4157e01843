import { HyperboxesError } from "../../index";
import { openCsv } from "./csv";
import { openJsonLines } from "./json-lines";
import { type Peeked, peek } from "./peek";
import type { ReadOptions, TextTable } from "./table";
import { readText, sourceName, type TextBlock } from "./text";

/** Also below comments or a code fence, which must fail as JSON and not be split at its commas. */
const JSON_OBJECT = /^\s*(?:(?:#|\/\/|```).*\n\s*)*\{\s*["}]/;
const JSON_ARRAY = /^\s*\[\s*[[{\]]/;

function openFormat(
  source: string,
  { first, all }: Peeked<TextBlock>,
  options: ReadOptions,
  expectedNames: readonly string[],
): Promise<TextTable | undefined> {
  if (JSON_ARRAY.test(first.text)) {
    throw new HyperboxesError(`${source} is a JSON array; expected CSV, or one JSON object on each line`);
  }
  if (JSON_OBJECT.test(first.text)) return openJsonLines(source, all);
  return openCsv(source, first, all, options, expectedNames);
}

/** Opens a file, or standard input for "-". `expectedNames` help to tell the header from a title. */
export async function openTable(
  path: string,
  options: ReadOptions,
  expectedNames: readonly string[],
): Promise<TextTable> {
  const source = sourceName(path);
  const blocks = await peek(readText(path, options.encoding), ({ text }) => text.trim() !== "");
  const table = blocks && (await openFormat(source, blocks, options, expectedNames));
  if (!table) throw new HyperboxesError(`${source} is empty; expected CSV or JSON Lines`);
  return table;
}
