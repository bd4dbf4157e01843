// Reads all of a file, with progress, and stops as soon as it is clear that the file will not fit.

import type { TableOptions } from "../../csv/collector";
import { type CsvProgress, readWhole } from "../../csv/read";
import type { WholeTable } from "../../csv/table";
import { Progress } from "../progress";
import { memoryGuard } from "./memory";
import { openSource, sizeOf } from "./source";

export async function readWholeTable(path: string, given: TableOptions): Promise<WholeTable> {
  const { bytes, options } = openSource(path, given);
  const progress = new Progress();
  const requireRoom = memoryGuard(options.name);
  function onProgress(state: CsvProgress): void {
    const { share, rows } = state;
    if (share === 1) return;
    requireRoom(state);
    progress.show(`Reading ${share === undefined ? "" : `${Math.floor(100 * share)}%, `}${rows} rows`);
  }
  try {
    return await readWhole(bytes, { ...options, size: sizeOf(path), onProgress });
  } finally {
    progress.clear();
  }
}
