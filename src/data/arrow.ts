// Arrow is recognised by its shape, so that any release of it works and none is a dependency.

import type { ArrowTable, ArrowType, ArrowVector } from "./inputs";

/** From Arrow's `Type` enum, which the format fixes. */
const DECIMAL = 7;
const DATE = 8;
const TIMESTAMP = 10;

export function isArrowTable(X: unknown): X is ArrowTable {
  return typeof (X as ArrowTable | undefined)?.getChildAt === "function" && "schema" in (X as object);
}

export function isArrowVector(value: unknown): value is ArrowVector {
  return typeof (value as ArrowVector | undefined)?.get === "function" && "type" in (value as object);
}

/** The fields of the table that this is a row of, if it is a row of an Arrow table. */
export function arrowFieldsOf(row: unknown): { name: string; type: ArrowType }[] | undefined {
  return (row as Record<symbol, { type?: { children?: [] } }> | undefined)?.[Symbol.for("parent")]?.type
    ?.children;
}

/** Arrow gives a date as a bare number and a decimal without its point, so only the type tells what they mean. */
export function arrowCell(value: unknown, type: ArrowType): unknown {
  const { typeId, scale = 0 } = type.dictionary ?? type;
  if (value === null || value === undefined) return null;
  if (typeId === DATE || typeId === TIMESTAMP) return new Date(Math.floor(Number(value)));
  return typeId === DECIMAL && typeof value !== "number" ? Number(`${value}e${-scale}`) : value;
}
