// Recognises a batch that was given before, whose rows would flatter the score. The model keeps only the least hashes
// of the rows that it has learnt. Any row with a hash that low is therefore known to be new or not.

import { scramble } from "../../core/random";
import { REPEATS } from "./settings";
import type { KeptRow, SeenRows } from "./state";

export const NOTHING_SEEN: SeenRows = { hashes: [], sampled: 0, repeated: 0 };

/** Numbers keep 11 bits, so that no exact value can be found by trying. */
const DROPPED_BITS = 13;

let float: Float32Array | undefined;
let bits: Int32Array | undefined;

function hashWith(hash: number, cell: unknown): number {
  if (typeof cell === "number") {
    float ??= new Float32Array(1);
    bits ??= new Int32Array(float.buffer);
    float[0] = cell;
    return scramble(hash + (bits[0] >> DROPPED_BITS));
  }
  if (Array.isArray(cell)) return cell.reduce(hashWith, hash);
  if (typeof cell !== "string") return hashWith(hash, Number(cell));
  let own = hash;
  for (let at = 0; at < cell.length; at++) own = Math.imul(own, 31) + cell.charCodeAt(at);
  return scramble(own);
}

/** `isRepeat` is set if most of the rows were seen before, and that is unusual for this stream. */
export function withSeenRows(
  seen: SeenRows,
  rows: readonly KeptRow[],
): { seen: SeenRows; isRepeat: boolean } {
  const all = new Int32Array(rows.length);
  for (let row = 0; row < rows.length; row++)
    all[row] = rows[row].cells.reduce(hashWith, hashWith(1, rows[row].label));
  const limit = seen.hashes[REPEATS.hashes - 1] ?? Infinity;
  const low = all.filter((hash) => hash <= limit).sort();
  if (low.length === 0) return { seen, isRepeat: false };
  const known = new Set(seen.hashes);
  const hits = low.filter((hash) => known.has(hash)).length;
  const distinct = low.filter((hash, at) => hash !== low[at - 1] && !known.has(hash));
  const hashes = [...seen.hashes, ...distinct.subarray(0, REPEATS.hashes)]
    .sort((a, b) => a - b)
    .slice(0, REPEATS.hashes);
  const isRepeat =
    hits > REPEATS.repeatedShare * low.length && seen.repeated <= REPEATS.mostUsualShare * seen.sampled;
  if (isRepeat && rows.length >= REPEATS.leastRows) return { seen: { ...seen, hashes }, isRepeat };
  const kept = REPEATS.horizon / (REPEATS.horizon + low.length);
  const [sampled, repeated] = [
    kept * (seen.sampled + low.length),
    kept * (seen.repeated + low.length - distinct.length),
  ];
  return { seen: { hashes, sampled, repeated }, isRepeat: false };
}
