// The only code that knows how `Axes.codes` is packed: one table after another, in the order of the axes.

import type { Axes } from "./prediction";

type Codes = Pick<Axes, "codeCounts" | "codes">;

const NO_CODES = /* @__PURE__ */ new Float32Array();

/** For each axis, the coordinate of each category number. An axis of numbers has an empty table. */
export function codeTablesOf({ codeCounts, codes }: Codes): Float32Array[] {
  const tables: Float32Array[] = [];
  for (let axis = 0, start = 0; axis < codeCounts.length; start += codeCounts[axis++])
    tables.push(codeCounts[axis] > 0 ? codes.subarray(start, start + codeCounts[axis]) : NO_CODES);
  return tables;
}

export function packCodes(tables: readonly number[][]): Codes {
  return {
    codeCounts: Int32Array.from(tables, ({ length }) => length),
    codes: Float32Array.from(tables.flat()),
  };
}
