import { showList } from "../core/errors";
import { spellingKey } from "../data/spellings";
import { columnTitle, type TextTable } from "./text-table";

export { spellingFinder } from "../data/spellings";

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
