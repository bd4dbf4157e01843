// What a single cell means, however its source wrote it.

import { isList } from "../core/options";
import { arrowCell, isArrowVector } from "./arrow";
import { parseIsoDate } from "./iso-date";
import { ABSENT } from "./views";

/** PostgreSQL gives money as "-$1,234.50". */
const DECIMAL_TEXT = /^\s*[+-]?\p{Sc}?((\d+|[1-9]\d?\d?(,\d\d\d)+)(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/iu;
/** The last is MySQL's date for none. */
const PLACEHOLDER = /^\s*(#?n\/?a|n\.a\.|<na>|nan|null|none|nil|\\n|[-–—.?]|0000-00-00[ 0:.]*)?\s*$/i;

/** An embedding as JSON and pgvector write it. Shorter lists, and those of whole numbers alone, are as likely to be names. */
const LIST_TEXT = /^\[(?=.*\.)([-+\d\s.e]+,){15}[-+\d\s.e,]+\]$/is;

/** Whether it stands for a missing value among numbers or dates. Among other text it may be a real one, as "none" is. */
export function isPlaceholder(cell: unknown): boolean {
  return cell === null || (typeof cell === "string" && PLACEHOLDER.test(cell));
}

/** By its tag, since a date may belong to another realm, where `instanceof` is false. */
export function isDate(cell: unknown): cell is Date {
  return cell instanceof Date || Object.prototype.toString.call(cell) === "[object Date]";
}

/**
 * Null for a missing cell, a list for a driver's array or an embedding's text, and text for any other object that can write itself, as the
 * decimals, dates and UUIDs of database drivers can. All else stays as it is.
 */
export function plainCell(cell: unknown): unknown {
  if (typeof cell === "string" && cell[0] === "[" && LIST_TEXT.test(cell))
    return cell.slice(1, -1).split(",").map(numberOf);
  if (typeof cell !== "object" || cell === null)
    return cell === undefined || cell === "" || cell === ABSENT || Number.isNaN(cell) ? null : cell;
  if (isDate(cell)) return Number.isNaN(cell.getTime()) ? null : cell;
  if (isList(cell)) return cell;
  if (isArrowVector(cell))
    return Array.from({ length: cell.length }, (_, at) => arrowCell(cell.get(at), cell.type));
  if ("items" in cell && isList(cell.items)) return cell.items;
  const text = typeof cell.toString === "function" ? cell.toString() : "[object ";
  return text.startsWith("[object ") ? cell : text || null;
}

/** NaN if the plain cell is no number. */
export function numberOf(cell: unknown): number {
  if (typeof cell === "string" && DECIMAL_TEXT.test(cell)) return +cell || +cell.replace(/[,\p{Sc}]/gu, "");
  return typeof cell === "number" || typeof cell === "bigint" ? Number(cell) : Number.NaN;
}

/** Milliseconds since 1970, or NaN if the plain cell is no date. */
export function timeOf(cell: unknown): number {
  return typeof cell === "string" ? parseIsoDate(cell) : isDate(cell) ? cell.getTime() : Number.NaN;
}
