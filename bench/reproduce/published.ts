// The figures of "Random Hyperboxes", from DIR/rh/published.csv.

import { join } from "node:path";
import { readCsv } from "../support/dataset";

const publishedRows = (folder: string) => readCsv(join(folder, "rh/published.csv")).rows;

export function paperSetNames(folder: string): string[] {
  return [...new Set(publishedRows(folder).map(([, name]) => name))];
}

/** A look-up of the figures of one table. */
export function publishedTable(folder: string, table: string): (name: string, method: string) => number {
  const rows = publishedRows(folder).filter((row) => row[0] === table);
  return (name, method) => {
    const found = rows.find((row) => row[1] === name && row[2] === method);
    if (!found) throw new Error(`rh/published.csv has no row for table ${table}, ${name}, ${method}`);
    return Number(found[4]);
  };
}
