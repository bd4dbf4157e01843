import { type Column, FIRST_CATEGORY } from "../data/columns";
import type { Boxes } from "../kernel/contract/prediction";

/** The free place in [0, 1] that is farthest from every code in use. */
function freePlace(codes: readonly number[], toCode: (unit: number) => number): number {
  const [least, greatest] = [toCode(0), toCode(1)];
  const used = codes
    .slice(FIRST_CATEGORY)
    .filter((code) => !Number.isNaN(code))
    .sort((a, b) => a - b);
  if (used.length === 0) return least;
  let best = { code: least, room: used[0] - least };
  for (const [at, code] of used.entries()) {
    const next =
      at + 1 < used.length
        ? { code: (code + used[at + 1]) / 2, room: (used[at + 1] - code) / 2 }
        : { code: greatest, room: greatest - code };
    if (next.room > best.room) best = next;
  }
  return toCode((best.code - least) / (greatest - least));
}

/**
 * Gives a coordinate to each category that came after the boxes' codes were fixed, and to each known one
 * that they left unset. `blank` is the code of missing and unseen cells in a column that is new to categories.
 */
export function withNewCategories(
  boxes: Boxes,
  columns: readonly Column[],
  blank: number,
  toCode: (unit: number) => number,
): Boxes {
  let firstCode = 0;
  const tables = Array.from(boxes.features, (feature, axis) => {
    const table = Array.from(boxes.codes.subarray(firstCode, firstCode + boxes.codeCounts[axis]));
    firstCode += table.length;
    const column = columns[feature];
    if (column.kind !== "category") return table;
    while (table.length < FIRST_CATEGORY) table.push(blank);
    for (let code = FIRST_CATEGORY; code < FIRST_CATEGORY + column.categories.length; code++) {
      if (code === table.length || Number.isNaN(table[code])) table[code] = freePlace(table, toCode);
    }
    return table;
  });
  return {
    ...boxes,
    codeCounts: Int32Array.from(tables, ({ length }) => length),
    codes: Float32Array.from(tables.flat()),
  };
}
