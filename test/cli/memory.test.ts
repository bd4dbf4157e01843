import { expect, test } from "vitest";
import { reasonAgainstSize } from "../../src/cli/input/memory";

const ROOM = { memory: 8e9, heap: 4e9, usedHeap: 5e7 };
const after = (share: number | undefined) => ({ share, rows: 100_000, columns: 21, storedBytes: 16e6 });

test("a file that fits passes", () => {
  expect(reasonAgainstSize(after(0.04), ROOM)).toBeUndefined();
  expect(reasonAgainstSize(after(undefined), ROOM)).toBeUndefined();
});

test.each([
  [0.001, ROOM, /about 100000000 rows of 21 columns, and the limit is 1073741824 cells.*--ignore/],
  [0.004, ROOM, /about 25000000 rows of 21 columns need [\d.]+ GB of memory, and there are 8 GB/],
  [0.04, { ...ROOM, heap: 1.5e8 }, /heap of 0.15 GB.*--max-old-space-size/],
  [undefined, { ...ROOM, memory: 1e7 }, /over 100000 rows/],
])("what will not fit is foreseen from a share of %d", (share, room, reason) => {
  expect(reasonAgainstSize(after(share), room)).toMatch(reason);
});
