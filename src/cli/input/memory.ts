// Foresees from the start of a file whether all of it will fit in memory.

import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { MAX_TRAINING_CELLS } from "../../core/limits";
import type { CsvProgress } from "../../csv/read";
import { HyperboxesError } from "../../index";

/** Beside the stored columns, learning takes a float32 and a byte or two for each cell, and some arrays for each row. */
const BYTES_PER_CELL = 6;
const BYTES_PER_ROW = 64;
/** The labels are an array on the heap, and so are the predictions that they are compared with. */
const HEAP_BYTES_PER_ROW = 24;
/** The rest of the heap is left for the model's own lists of the categories. */
const USABLE_HEAP = 0.6;
/** Fewer cells say too little about the rest of the file. */
const LEAST_CELLS = 2 ** 20;
const WAYS_OUT = "Take a sample of the rows, or leave out columns with --ignore";

export interface Room {
  readonly memory: number;
  readonly heap: number;
  readonly usedHeap: number;
}

const gigabytes = (bytes: number) => `${Number((bytes / 1e9).toPrecision(2))} GB`;

/** Why the whole file will not fit, if it will not. */
export function reasonAgainstSize(progress: CsvProgress, room: Room): string | undefined {
  const { share, columns, storedBytes } = progress;
  const scale = share && progress.rows * columns >= LEAST_CELLS ? 1 / share : 1;
  const rows = Math.round(progress.rows * scale);
  const size = `${scale > 1 ? `about ${Number(rows.toPrecision(2))}` : `over ${rows}`} rows of ${columns} columns`;
  if (rows * (columns - 1) > MAX_TRAINING_CELLS)
    return `it has ${size}, and the limit is ${MAX_TRAINING_CELLS} cells. ${WAYS_OUT}`;
  const bytes = storedBytes * scale + rows * (columns * BYTES_PER_CELL + BYTES_PER_ROW);
  if (bytes > room.memory)
    return `its ${size} need ${gigabytes(bytes)} of memory, and there are ${gigabytes(room.memory)}. ${WAYS_OUT}`;
  if (room.usedHeap + rows * HEAP_BYTES_PER_ROW <= USABLE_HEAP * room.heap) return undefined;
  return (
    `the labels and texts of its ${size} would fill Node's heap of ${gigabytes(room.heap)}. ${WAYS_OUT}, ` +
    "or give Node more, as in NODE_OPTIONS=--max-old-space-size=8192"
  );
}

export function memoryGuard(source: string): (progress: CsvProgress) => void {
  // A container may allow less than the machine has.
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return (progress) => {
    const { heap_size_limit: heap, used_heap_size: usedHeap } = getHeapStatistics();
    const reason = reasonAgainstSize(progress, { memory, heap, usedHeap });
    if (reason) throw new HyperboxesError(`${source} is too large: ${reason}`, { code: "out-of-memory" });
  };
}
