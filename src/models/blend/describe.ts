// Boosted boxes as rules, in the names, units and categories of the training rows.

import { log, power } from "../../core/math";
import { allOf, nameOf, roundestBetween, setText, valueText } from "../../core/wording";
import {
  type Category,
  type Column,
  FIRST_CATEGORY,
  MISSING_CATEGORY,
  UNSEEN_CATEGORY,
} from "../../data/columns";
import { coordinateOf, hasWholeValues, valueAt } from "../../data/scale";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import { cellOf } from "../../inspect/explain/near-box";
import { conditionText, type RangeCondition } from "../../inspect/rules/conditions";
import { GRID_STEPS } from "../../kernel/contract/prediction";
import {
  type CategoryFeature,
  columnsOf,
  type Feature,
  featuresByAxis,
  type NumberFeature,
  type PairFeature,
  placeOfCategory,
  type StepGrid,
  stepAt,
} from "../../kernel/contract/step-grid";
import { type BoostedPart, COVER_STEPS } from "../boosted/fitted/boxes";
import { toClassLogits } from "../boosted/fitted/outputs";

/** A bound is written with the fewest digits that move it by no more than this share of a step. */
const BOUND_SLACK = 0.02;
const MOST_LISTED = 26;

/** A boosted box: a rule that adds a value to each class's score for the rows that meet it. */
export interface BoostedBox {
  /** The conditions that a row meets to lie in the box. */
  readonly rule: string;
  /** Those of them that are on numbers, as data. */
  readonly ranges: RangeCondition[];
  /** What it adds to each class's score, in the order of `classes`. */
  readonly values: number[];
  /** About what share of the training rows lies in it. */
  readonly share: number;
}

/** The steps above `above` and up to `atMost`. */
interface StepRange {
  above: number;
  atMost: number;
}

/** A box's range on each axis that it is cut on. */
export type Extents = Map<number, StepRange>;

/** A cut makes a new box of what lies above it, and leaves the rest to the parent. So the cuts are undone, the last first. */
export function extentsOf(
  { starts, axes, parents, edges }: BoostedPart,
  round: number,
  box: number,
): Extents {
  const first = starts[round];
  const extents: Extents = new Map();
  for (let cut = starts[round + 1] - first - 1, own = box; cut > 0; cut--) {
    if (cut !== own && parents[first + cut] !== own) continue;
    const range = extents.get(axes[first + cut]) ?? { above: -1, atMost: GRID_STEPS - 1 };
    if (cut === own) range.above = Math.max(range.above, edges[first + cut]);
    else range.atMost = Math.min(range.atMost, edges[first + cut]);
    extents.set(axes[first + cut], range);
    own = parents[first + cut];
  }
  return extents;
}

function holds({ above, atMost }: StepRange, step: number): boolean {
  return step > above && step <= atMost;
}

/** Cells are rounded to 32 bits, so a bound acts as if it lay halfway between the two floats around it. */
function betweenFloats(coordinate: number): number {
  if (coordinate === 0) return 0;
  const spacing = 2 ** (Math.floor(log(Math.abs(coordinate)) / Math.LN2) - 23);
  return (Math.floor(coordinate / spacing) + 0.5) * spacing;
}

/** The value at which the steps pass `edge`: infinite if they never do, and whole if the column's values are. */
function boundAt(column: Column, feature: NumberFeature, edge: number): number {
  const { knots, steps } = feature;
  if (edge < steps[0] || column.kind !== "number") return -Infinity;
  if (edge >= steps[steps.length - 1]) return Infinity;
  const at = steps.findIndex((step) => step > edge);
  const valueOfStep = (step: number) =>
    valueAt(
      column,
      betweenFloats(
        knots[at - 1] + ((knots[at] - knots[at - 1]) * (step - steps[at - 1])) / (steps[at] - steps[at - 1]),
      ),
    );
  const [low, high] = [-BOUND_SLACK, BOUND_SLACK].map((slack) => valueOfStep(edge + 0.5 + slack));
  if (high - low >= 1 || !hasWholeValues(column)) return roundestBetween(low, high, column);
  const nearest = Math.round(valueOfStep(edge + 0.5));
  return nearest - Number(stepAt(feature, coordinateOf(column, nearest)) > edge) + 0;
}

/** Null if every row passes. If no number does, both ends are 0. */
function rangeOf(fitted: Fitted, feature: NumberFeature, range: StepRange): RangeCondition | null {
  const [above, atMost] = [range.above, range.atMost].map((edge) =>
    boundAt(fitted.encoder.columns[feature.column], feature, edge),
  );
  // Where training had no missing cells, they count as the median, which would only clutter the rule.
  const hasMissing = feature.missingStep < feature.steps[0];
  const takesMissing = hasMissing && holds(range, feature.missingStep);
  const place = fitted.encoder.placeOf(feature.column);
  if (above >= atMost) return { ...place, above: 0, atMost: 0, takesMissing };
  const ends = { above: above > -Infinity ? above : null, atMost: atMost < Infinity ? atMost : null };
  if (ends.above === null && ends.atMost === null && (takesMissing || !hasMissing)) return null;
  return { ...place, ...ends, takesMissing };
}

function numberText(fitted: Fitted, feature: NumberFeature, range: StepRange): string | null {
  const condition = rangeOf(fitted, feature, range);
  const isEmpty = condition?.above === 0 && condition.atMost === 0 && !condition.takesMissing;
  return isEmpty ? "no row" : condition && conditionText(condition);
}

function categoryOf(column: Column, number: number): Category | null {
  return (column.kind === "category" ? column.categories[number - FIRST_CATEGORY] : null) ?? null;
}

/** Names the categories that pass, or those that do not if they are fewer. */
function categoryText(
  fitted: Fitted,
  feature: CategoryFeature,
  passes: (place: number) => boolean,
): string | null {
  const column = fitted.encoder.columns[feature.column];
  const count = column.kind === "category" ? column.categories.length : 0;
  const hasMissing = feature.tables.some((table) => table[MISSING_CATEGORY] !== table[UNSEEN_CATEGORY]);
  const numbers = [
    ...Array.from({ length: count }, (_, at) => FIRST_CATEGORY + at),
    ...(hasMissing ? [MISSING_CATEGORY] : []),
  ];
  const [passing, failing] = [true, false].map((wanted) =>
    numbers.filter((number) => passes(placeOfCategory(feature, number)) === wanted),
  );
  if (failing.length === 0) return null;
  if (passing.length === 0) return "no row";
  const isNegated = failing.length < passing.length;
  const categories = (isNegated ? failing : passing).map((number) => categoryOf(column, number));
  return conditionText({ ...fitted.encoder.placeOf(feature.column), categories, isNegated });
}

function tupleText(items: readonly string[]): string {
  return items.length > 1 ? `(${items.join(", ")})` : items[0];
}

function namesText(fitted: Fitted, feature: Feature): string {
  return tupleText(columnsOf(feature).map((column) => nameOf(fitted.encoder.placeOf(column))));
}

function pairText(fitted: Fitted, feature: PairFeature, passes: (place: number) => boolean): string {
  const { starts, others } = feature;
  const [first, second] = columnsOf(feature).map((column) => fitted.encoder.columns[column]);
  const isNegated = passes(others.length);
  const pairs: string[] = [];
  for (let number = 0; number + 1 < starts.length; number++) {
    for (let place = starts[number]; place < starts[number + 1]; place++) {
      if (passes(place) !== isNegated)
        pairs.push(
          tupleText(
            [categoryOf(first, number), categoryOf(second, others[place])].map((value) => valueText(value)),
          ),
        );
    }
  }
  return `${namesText(fitted, feature)} ${isNegated ? "not " : ""}in ${setText(pairs)}`;
}

/** With a row that lies in the box, its own cells stand for a set that would be too long to read. */
function ruleOf(fitted: Fitted, grid: StepGrid, extents: Extents, row?: Table): string {
  const features = featuresByAxis(grid);
  const textOf = (feature: Feature) => {
    const first = features.indexOf(feature);
    const ranges = [...extents].filter(([axis]) => features[axis] === feature);
    if (feature.kind === "number") return numberText(fitted, feature, ranges[0][1]);
    if (row && feature.tables[0].length > MOST_LISTED) {
      const cells = columnsOf(feature).map((column) => valueText(cellOf({ fitted, table: row }, column)));
      return `${namesText(fitted, feature)} is like ${tupleText(cells)}`;
    }
    const passes = (place: number) =>
      ranges.every(([axis, range]) => holds(range, feature.tables[axis - first][place]));
    return feature.kind === "pair"
      ? pairText(fitted, feature, passes)
      : categoryText(fitted, feature, passes);
  };
  const cut = new Set([...extents.keys()].sort((a, b) => a - b).map((axis) => features[axis]));
  return allOf([...cut].flatMap((feature) => textOf(feature) ?? []));
}

/** For each class. `at` counts the boxes of all rounds. */
export function valuesOf({ values, outputs, unit }: BoostedPart, at: number, classCount: number): number[] {
  return toClassLogits(values.subarray(at * outputs, (at + 1) * outputs), classCount).map(
    (value) => unit * value + 0,
  );
}

export function describeBox(
  fitted: Fitted,
  grid: StepGrid,
  part: BoostedPart,
  round: number,
  box: number,
  row?: Table,
): BoostedBox {
  const at = part.starts[round] + box;
  const [extents, features] = [extentsOf(part, round, box), featuresByAxis(grid)];
  return {
    rule: ruleOf(fitted, grid, extents, row),
    ranges: [...extents].flatMap(([axis, range]) => {
      const feature = features[axis];
      return (feature.kind === "number" && rangeOf(fitted, feature, range)) || [];
    }),
    values: valuesOf(part, at, fitted.classes.length),
    share: power(2, -part.covers[at] / COVER_STEPS),
  };
}
