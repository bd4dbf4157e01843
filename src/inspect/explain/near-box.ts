// A box beside the row that is being explained: its bounds, and how far the row lies outside them.

import {
  allOf,
  featureOf,
  nameOf,
  type Place,
  roundestBetween,
  setText,
  significant,
  valueText,
} from "../../core/wording";
import {
  type Category,
  FIRST_CATEGORY,
  MISSING_CATEGORY,
  type NumberColumn,
  UNSEEN_CATEGORY,
} from "../../data/columns";
import { featureCell } from "../../data/features";
import { encodeRows } from "../../data/intervals";
import { valueAt } from "../../data/scale";
import type { Table } from "../../data/table";
import type { BoxScorer } from "../../fitted/box-scorer";
import { describeBox, type Extent } from "../../fitted/describe-boxes";
import type { Fitted } from "../../fitted/scorer";
import { codeTablesOf } from "../../kernel/contract/codes";
import type { Boxes, Samples } from "../../kernel/contract/prediction";
import { project } from "../../kernel/contract/project";

/** An unseen category has no place on its column's line, and counts as a whole range away. */
const UNSEEN_GAP = 1;

/** A box's extent in one column, beside the row's cell. */
export type ComparedExtent = Extent & {
  /** The row's cell. Null if it is missing. */
  readonly value: number | Category | null;
  /** Whether the box also takes in rows in which this cell is missing. */
  readonly takesMissing: boolean;
  /** How far the row lies outside, as a share of the column's scaled range. 0 if it is inside. */
  readonly gap: number;
  /** The same in the column's units: below 0 under the box, above 0 over it. Null unless both are numbers. */
  readonly outsideBy: number | null;
};

/** A box, compared with the row that is explained. */
export interface NearBox {
  /** Columns in which the box takes every category are left out. */
  readonly extents: ComparedExtent[];
  /** The largest gap. 0 if the row is inside the box. */
  readonly distance: number;
  /** Such as `length 1 to 1.9 and island in {Biscoe}`. */
  readonly rule: string;
}

/** Where a row lies furthest from the training rows. `model.novelty` gives a figure to set a limit on. */
export interface Novelty {
  /** As a share of a column's scaled range: 0 among the training rows, 1 a whole range away from them. */
  readonly distance: number;
  /** The column in which the row lies that far out. Null at distance 0. */
  readonly place: Place | null;
}

/** One row, in each of the forms that a comparison needs. */
export interface Subject {
  readonly fitted: Fitted<BoxScorer>;
  readonly table: Table;
  /** Scaled, but not yet filled in or cut to a grid. */
  readonly encoded: Samples;
  readonly prepared: Samples;
}

export function subjectOf(fitted: Fitted<BoxScorer>, table: Table): Subject {
  const encoded = encodeRows(fitted.encoder, table);
  return { fitted, table, encoded, prepared: fitted.scorer.prepare(encoded) };
}

export function cellOf(
  { fitted, table }: { readonly fitted: Fitted; readonly table: Table },
  feature: number,
): number | Category | null {
  return featureCell(fitted.encoder, table, 0, feature);
}

/** A row as any kind of model encodes it. */
type EncodedRow = { readonly fitted: Fitted; readonly encoded: Samples };

export function isUnseen({ fitted, encoded }: EncodedRow, column: number): boolean {
  return fitted.encoder.columns[column].kind === "category" && encoded.lower[column] === UNSEEN_CATEGORY;
}

export function boundsOf(boxes: Boxes, box: number, axis: number): [number, number] {
  const cell = box * boxes.features.length + axis;
  return [boxes.lower[cell], boxes.upper[cell]];
}

/** For each axis. Numbers are compared before any grid cuts them off, so that a far row stays far. */
export function gapsTo(subject: Subject, boxes: Boxes, box: number): number[] {
  const { fitted, encoded, prepared } = subject;
  const ranges = project(boxes, prepared, Int32Array.of(0));
  return Array.from(boxes.features, (column, axis) => {
    if (isUnseen(subject, column)) return UNSEEN_GAP;
    const [from, to] = boundsOf(boxes, box, axis);
    if (fitted.encoder.columns[column].kind !== "number" || Number.isNaN(encoded.lower[column]))
      return Math.max(0, from - ranges[2 * axis], ranges[2 * axis + 1] - to) || 0;
    const [lower, upper] = fitted.scorer.scaledRangeOf(column, from, to);
    return Math.max(0, lower - encoded.lower[column], encoded.upper[column] - upper) || 0;
  });
}

export function farthest(fitted: Fitted, gaps: Iterable<readonly [column: number, gap: number]>): Novelty {
  let novelty: Novelty = { distance: 0, place: null };
  for (const [column, distance] of gaps)
    if (distance > novelty.distance) novelty = { distance, place: fitted.encoder.placeOf(column) };
  return novelty;
}

/** How far a row lies beyond the columns' training ranges. */
export function beyondRanges(row: EncodedRow): Novelty {
  const gaps = row.fitted.encoder.columns.map((column, index) => {
    if (column.kind !== "number") return [index, Number(isUnseen(row, index))] as const;
    const value = row.encoded.lower[index];
    return [index, Math.max(-value, value - 1)] as const;
  });
  return farthest(row.fitted, gaps);
}

/** Each column's coordinate for a missing number, where it lies apart from all values; otherwise NaN. */
export function missingCoordinates({ encoder, scorer }: Fitted<BoxScorer>): Float32Array {
  const blank = new Float32Array(encoder.columns.length).fill(Number.NaN);
  return scorer.prepare({ rows: 1, lower: blank, upper: blank }).lower.map((coordinate, index) => {
    const column = encoder.columns[index];
    if (column.kind !== "number") return Number.NaN;
    const [from, to] = scorer.scaledRangeOf(index, coordinate, coordinate);
    const isApart = to < column.levels[0] || from > column.levels[column.levels.length - 1];
    return from < to && isApart ? coordinate : Number.NaN;
  });
}

/** A bound on a grid stands for a range of values. Undefined for an exact bound. */
function roundBound({ scorer }: Fitted<BoxScorer>, index: number, column: NumberColumn, bound: number) {
  const [from, to] = scorer.scaledRangeOf(index, bound, bound);
  return from < to ? roundestBetween(valueAt(column, from), valueAt(column, to), column) : undefined;
}

function compareNumbers(
  subject: Subject,
  extent: Extract<Extent, { lower: number }>,
  [from, to]: [number, number],
  gap: number,
  missingAt: number,
): ComparedExtent {
  const feature = featureOf(extent);
  const column = subject.fitted.encoder.columns[feature] as NumberColumn;
  const { knots } = column;
  const boundAt = (bound: number, exact: number) => {
    const value = roundBound(subject.fitted, feature, column, bound) ?? exact;
    return bound === missingAt ? Math.max(knots[0], Math.min(knots[knots.length - 1], value)) : value;
  };
  let [lower, upper] = [boundAt(from, extent.lower), boundAt(to, extent.upper)];
  const value = cellOf(subject, feature) as number | null;
  const takesMissing = from <= missingAt && missingAt <= to;
  if (from === missingAt && to === missingAt)
    return {
      ...subject.fitted.encoder.placeOf(feature),
      categories: [],
      value,
      takesMissing,
      gap,
      outsideBy: null,
    };
  // Rounding must not seem to put the row outside a box that holds it.
  if (value !== null && gap === 0) [lower, upper] = [Math.min(lower, value), Math.max(upper, value)];
  const outsideBy = value === null ? null : significant(value - Math.max(lower, Math.min(upper, value)));
  return { ...extent, lower, upper, value, takesMissing, gap, outsideBy };
}

function extentText(extent: ComparedExtent): string {
  const name = nameOf(extent);
  if ("categories" in extent) {
    if (extent.categories.length === 0 && extent.takesMissing) return `${name} missing`;
    return `${name} in ${setText(extent.takesMissing ? [...extent.categories, null] : extent.categories)}`;
  }
  const [lower, upper] = [extent.lower, extent.upper].map((bound) => valueText(bound, extent));
  const range = lower === upper ? `= ${lower}` : `${lower} to ${upper}`;
  return `${name} ${range}${extent.takesMissing ? " or missing" : ""}`;
}

/** A category that a member never met shares the coordinate of the unseen ones. */
export function holdsCategory(codes: Float32Array, code: number, [from, to]: [number, number]): boolean {
  const wasMet = code >= FIRST_CATEGORY || codes[code] !== codes[UNSEEN_CATEGORY];
  return wasMet && codes[code] >= from && codes[code] <= to;
}

export function compareBox(subject: Subject, boxes: Boxes, box: number): NearBox {
  const { fitted } = subject;
  const gaps = gapsTo(subject, boxes, box);
  const missingAt = missingCoordinates(fitted);
  const tables = codeTablesOf(boxes);
  const extents = describeBox(fitted, boxes, box).extents.flatMap((extent): ComparedExtent[] => {
    const feature = featureOf(extent);
    const axis = boxes.features.indexOf(feature);
    const [bounds, gap] = [boundsOf(boxes, box, axis), gaps[axis]];
    if ("lower" in extent) return [compareNumbers(subject, extent, bounds, gap, missingAt[feature])];
    const codes = tables[axis];
    if (gap === 0 && extent.categories.length === codes.length - FIRST_CATEGORY) return [];
    const takesMissing = holdsCategory(codes, MISSING_CATEGORY, bounds);
    return [{ ...extent, value: cellOf(subject, feature), takesMissing, gap, outsideBy: null }];
  });
  const distance = extents.reduce((most, { gap }) => Math.max(most, gap), 0);
  return { extents, distance, rule: allOf(extents.map(extentText)) };
}
