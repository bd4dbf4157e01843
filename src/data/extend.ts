// How the columns of a fitted model make room for a later batch. Coordinates in use never change.

import { type ColumnCells, collect } from "./collect";
import { type Category, type CategoryColumn, type Column, Encoder } from "./columns";
import { featureTable } from "./features";
import { isMostlyDistinct, LEAST_IDENTIFIERS, LEAST_NAMED_ROWS } from "./identifiers";
import { shortHash } from "./masks";
import { type Circumstances, type ColumnRoles, circumstancesOf, describeColumn } from "./profile";
import { type Scaler, spreadAround } from "./scaling";
import type { Table } from "./table";

/** Categories past this many are treated as unseen, so that a stream of identifiers cannot fill the model. */
const MOST_CATEGORIES = 5000;
const MOST_SIGHTINGS = 4096;

/** The fresh values that have now been seen often enough to be stored by name, and the sightings of the rest. */
function sighted(earlier: readonly number[], fresh: readonly (readonly [Category, number])[]) {
  const before = new Map<number, number>();
  for (const hash of earlier) before.set(hash, (before.get(hash) ?? 0) + 1);
  const [common, sightings] = [[] as Category[], [...earlier]];
  for (const [value, count] of fresh) {
    const hash = shortHash(value);
    if (count + (before.get(hash) ?? 0) >= LEAST_NAMED_ROWS) common.push(value);
    else sightings.push(...new Array<number>(count).fill(hash));
  }
  return { common, sightings: sightings.slice(-MOST_SIGHTINGS) };
}

function withCategories(column: CategoryColumn, cells: ColumnCells, isKept: boolean): CategoryColumn {
  const known = column.categories;
  const names = new Set(known.map((name) => (typeof name === "string" ? name.normalize() : name)));
  const fresh = [...cells.counts].filter(([value]) => typeof value === typeof known[0] && !names.has(value));
  if (fresh.length === 0 || known.length >= MOST_CATEGORIES) return column;
  // A column may turn out to be mostly distinct only after the rows that it was judged by.
  const isDistinct =
    column.pooled ||
    column.sightings ||
    isMostlyDistinct({ ...cells, counts: new Map(fresh) }, LEAST_IDENTIFIERS, known.length);
  const { common, sightings } =
    isDistinct && !isKept
      ? sighted(column.sightings ?? [], fresh)
      : { common: fresh.map(([value]) => value), sightings: undefined };
  return { ...column, categories: [...known, ...common].slice(0, MOST_CATEGORIES), sightings };
}

function withSpread(column: Column, value: number, { numbers }: ColumnCells, mayBeAbsent: boolean): Column {
  const scale = spreadAround(value, numbers);
  const { part, source } = column;
  return scale.knots.length > 1 ? { kind: "number", ...scale, mayBeAbsent, part, source } : column;
}

/** The other features cannot move, so a column that was empty gets only the order of its dates, and no arrays. */
function firstUse(column: Column, found: Column): Column {
  if (found.kind === "ignored" || typeof found.part === "number") return column;
  return { ...found, mayBeAbsent: true, part: column.part ?? found.part, source: column.source };
}

/** `table` has the feature's own cells in its column `index`. */
function extendColumn(
  column: Column,
  table: Table,
  index: number,
  scaler: Scaler,
  buffer: Float64Array,
  known: Circumstances,
): Column {
  const isKept = Boolean(known.isKept || known.isCategorical);
  const cells = (isCategorical = false) => collect(table, index, buffer, isCategorical);
  if (column.kind === "category") return column.part ? column : withCategories(column, cells(true), isKept);
  if (column.kind === "number")
    return column.knots.length === 1
      ? withSpread(column, column.knots[0], cells(), column.mayBeAbsent)
      : column;
  if (column.reason === "empty")
    return firstUse(
      column,
      describeColumn(table, index, scaler, buffer, { ...known, hadMissing: true, willContinue: true })[0],
    );
  if (column.value === undefined) return column;
  if (typeof column.value === "number") return withSpread(column, column.value, cells(), true);
  const varied = withCategories(
    { kind: "category", categories: [column.value], mayBeAbsent: true },
    cells(true),
    isKept,
  );
  return varied.categories.length > 1 || varied.sightings ? varied : column;
}

/** New categories are appended, and a column that was constant or empty comes into use once it varies. */
export function extendColumns(
  encoder: Encoder,
  table: Table,
  scaler: Scaler,
  roles: ColumnRoles & { keepColumns?: readonly (string | number)[] } = {},
): Encoder {
  const knownOf = circumstancesOf(table, roles.keepColumns ?? [], roles);
  const buffer = new Float64Array(table.rows);
  const features = featureTable(encoder, table);
  const extended = encoder.columns.map((column, index) =>
    column.part === undefined
      ? extendColumn(column, table, encoder.sources[index], scaler, buffer, knownOf(encoder.sources[index]))
      : extendColumn(column, features, index, scaler, buffer, {}),
  );
  return new Encoder(extended, encoder.names);
}
