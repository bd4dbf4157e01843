// A saved row has a mask in place of each value that may not be stored by name.

import CRC32 from "crc-32";
import { POOLED_CATEGORY } from "./categories";
import type { Cell } from "./inputs";

const PREFIX = `${POOLED_CATEGORY} `;
/** Enough to tell the values of a few thousand rows apart, and too few to single out one address among all. */
const HASH_BITS = 24;

export function shortHash(cell: Cell): number {
  return CRC32.str(String(cell)) >>> (32 - HASH_BITS);
}

export function isMask(cell: unknown): boolean {
  return typeof cell === "string" && cell.startsWith(PREFIX);
}

/** Equal values have equal masks, so a later fit still sees how distinct the column is. */
export function maskOf(cell: Cell): Cell {
  return cell === null || isMask(cell) ? cell : PREFIX + shortHash(cell);
}

/** `earlier` with each mask replaced by its value, if that has come again in `batch`. */
export function unmasked(earlier: Cell[][], batch: readonly Cell[][]): Cell[][] {
  const values: Map<Cell, Cell>[] = [];
  return earlier.map((row) =>
    row.map((cell, column) => {
      if (!isMask(cell)) return cell;
      values[column] ??= new Map(batch.map((fresh) => [maskOf(fresh[column]), fresh[column]]));
      return values[column].get(cell) ?? cell;
    }),
  );
}
