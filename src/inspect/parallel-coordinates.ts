// One member's largest boxes on parallel coordinates: an axis for each column, and a span on it for each box.

import { sum } from "../core/arrays";
import { type Place, roundestBetween, significant, valueText } from "../core/wording";
import { type CategoryColumn, FIRST_CATEGORY, MISSING_CATEGORY } from "../data/columns";
import { type Label, rowsByClass } from "../data/labels";
import { valueAt } from "../data/scale";
import type { BoxScorer } from "../fitted/box-scorer";
import type { Fitted } from "../fitted/scorer";
import { codeTablesOf } from "../kernel/contract/codes";
import type { Boxes } from "../kernel/contract/prediction";
import { boundsOf, holdsCategory, missingCoordinates } from "./explain/near-box";
import type { FeatureImportance } from "./importances";

const MOST_AXES = 8;
const MOST_BOXES = 12;
const MOST_CLASSES = 8;
const HALF_A_MINUTE = 30_000;

interface Tick {
  readonly at: number;
  readonly text: string;
}

/** Positions run from 0 to 1, in the model's own scaling. */
export interface ParallelAxis extends Place {
  /** The most wanted first. */
  readonly ticks: readonly Tick[];
  /** One for each of the boxes that are shown. */
  readonly spans: readonly [number, number][];
}

/** One member's largest boxes, laid out for a drawing with one upright axis for each column. */
export interface ParallelCoordinates {
  /** The member that is shown, from 0. */
  readonly member: number;
  /** How many members the model has. */
  readonly memberCount: number;
  /** All the member's boxes and columns, of which only some are shown. */
  readonly boxCount: number;
  /** How many columns the member reads. */
  readonly columnCount: number;
  /** The class of each box that is shown. */
  readonly labels: readonly Label[];
  /** The columns that are shown, each with the boxes' extents on it. */
  readonly axes: readonly ParallelAxis[];
}

function numberTicks(fitted: Fitted<BoxScorer>, index: number, low: number, high: number): Tick[] {
  const column = fitted.encoder.columns[index];
  if (column.kind !== "number") return [];
  const missingAt = missingCoordinates(fitted)[index];
  return [0, 1, 0.5].map((share) => {
    const at = low + share * (high - low);
    const [from, to] = fitted.scorer.scaledRangeOf(index, at, at).map((scaled) => valueAt(column, scaled));
    const [least, most] =
      column.part === "date" && from === to ? [from - HALF_A_MINUTE, to + HALF_A_MINUTE] : [from, to];
    const value = least < most ? roundestBetween(least, most, column) : significant(from, 4);
    return { at, text: at === missingAt ? "missing" : valueText(value, column) };
  });
}

function categoryTicks({ categories }: CategoryColumn, codes: Float32Array): Tick[] {
  const ticks = categories.map((name, at) => ({ at: codes[FIRST_CATEGORY + at], text: String(name) }));
  const hasMissing = holdsCategory(codes, MISSING_CATEGORY, [-Infinity, Infinity]);
  return hasMissing ? [...ticks, { at: codes[MISSING_CATEGORY], text: "missing" }] : ticks;
}

function axisOf(
  fitted: Fitted<BoxScorer>,
  boxes: Boxes,
  axis: number,
  shown: readonly number[],
): ParallelAxis {
  const index = boxes.features[axis];
  const column = fitted.encoder.columns[index];
  const bounds = shown.flatMap((box) => boundsOf(boxes, box, axis)).filter((bound) => !Number.isNaN(bound));
  const [low, high] = bounds.length > 0 ? [Math.min(...bounds), Math.max(...bounds)] : [0, 1];
  const unit = (at: number) => (high > low ? (at - low) / (high - low) : 0.5);
  const all =
    column.kind === "category"
      ? categoryTicks(column, codeTablesOf(boxes)[axis])
      : numberTicks(fitted, index, low, high);
  const ticks = all
    .filter(({ at }) => at >= low && at <= high)
    .sort((a, b) => Number(bounds.includes(b.at)) - Number(bounds.includes(a.at)))
    .map(({ at, text }) => ({ at: unit(at), text }));
  const spans = shown.map((box): [number, number] => {
    const [from, to] = boundsOf(boxes, box, axis);
    return Number.isNaN(from) ? [0, 1] : [unit(from), unit(to)];
  });
  return { ...fitted.encoder.placeOf(index), ticks, spans };
}

/** A member whose columns matter and whose boxes hold many rows, with its axes in order of importance. */
function chooseView(
  { scorer, encoder }: Fitted<BoxScorer>,
  importances: readonly FeatureImportance[] | undefined,
) {
  const importanceOf = new Map(importances?.map(({ column, importance }) => [column, importance]));
  const views = scorer.members.map((boxes, member) => {
    const weight = (axis: number) => importanceOf.get(encoder.sources[boxes.features[axis]]) ?? 0;
    const axes = [...boxes.features.keys()]
      .filter((axis) => encoder.columns[boxes.features[axis]].kind !== "ignored")
      .sort((a, b) => weight(b) - weight(a));
    const shown = largestBoxes(boxes, scorer.classCount);
    const importance = importances ? Math.max(0, sum(axes.slice(0, MOST_AXES).map(weight))) : 1;
    const rows = sum(shown.map((box) => boxes.counts[box]));
    return { member, boxes, axes, shown, worth: importance * Math.log1p(rows) };
  });
  return views
    .filter(({ boxes, axes }) => boxes.labels.length > 0 && axes.length > 0)
    .sort((a, b) => b.worth - a.worth)
    .at(0);
}

/** Equally many for each of the classes with the largest boxes, the largest first. */
function largestBoxes({ labels, counts }: Boxes, classCount: number): number[] {
  const bySize = (a: number, b: number) => counts[b] - counts[a];
  const groups = rowsByClass(labels, classCount)
    .filter(({ length }) => length > 0)
    .map((group) => [...group].sort(bySize))
    .sort((a, b) => bySize(a[0], b[0]))
    .slice(0, MOST_CLASSES);
  return groups.flatMap((group) => group.slice(0, MOST_BOXES / groups.length)).sort(bySize);
}

export function parallelCoordinatesOf(
  fitted: Fitted<BoxScorer>,
  importances?: readonly FeatureImportance[],
): ParallelCoordinates | null {
  const view = chooseView(fitted, importances);
  if (!view) return null;
  const { boxes, member, shown, axes } = view;
  return {
    member,
    memberCount: fitted.scorer.members.length,
    boxCount: boxes.labels.length,
    columnCount: axes.length,
    labels: shown.map((box) => fitted.classes[boxes.labels[box]]),
    axes: axes.slice(0, MOST_AXES).map((axis) => axisOf(fitted, boxes, axis, shown)),
  };
}
