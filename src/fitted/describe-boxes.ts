import { type Place, roundestBetween } from "../core/wording";
import { type Category, type Column, FIRST_CATEGORY } from "../data/columns";
import type { Label } from "../data/labels";
import { valueAt } from "../data/scale";
import { codeTablesOf } from "../kernel/contract/codes";
import type { Boxes } from "../kernel/contract/prediction";
import type { BoxScorer } from "./box-scorer";
import type { Fitted } from "./scorer";

/** A box's extent in one column, or in one part of a column of dates or arrays. */
export type Extent = Place &
  (
    | {
        /** The least value in the box. */
        readonly lower: number;
        /** The greatest value in the box. */
        readonly upper: number;
      }
    | {
        /** The categories in the box. */
        readonly categories: Category[];
      }
  );

/** A hyperbox in the names, units and categories of the training rows. */
export interface Box {
  /** The class that it stands for. */
  readonly label: Label;
  /** How many training rows it has taken in. */
  readonly count: number;
  /** A column in which the box is unset, or that the model leaves out, has none. */
  readonly extents: Extent[];
}

/** A float32 coordinate fixes a value to about this share of its column's range. */
const PRECISION = 3e-7;

/** The shortest decimal that the coordinate cannot be told from. */
function tidy(value: number, { knots, part }: Extract<Column, { kind: "number" }>): number {
  const tolerance = PRECISION * Math.max(Math.abs(value - knots[0]), (knots.at(-1) ?? 0) - knots[0]);
  if (Math.abs(value) <= tolerance) return 0;
  if (typeof part === "string") return roundestBetween(value - tolerance, value + tolerance, { part });
  let digits = 1;
  while (digits < 17 && Math.abs(Number(value.toPrecision(digits)) - value) > tolerance) digits++;
  return Number(value.toPrecision(digits));
}

export function describeBox({ encoder, classes, scorer }: Fitted<BoxScorer>, boxes: Boxes, box: number): Box {
  const extents: Extent[] = [];
  for (const [axis, table] of codeTablesOf(boxes).entries()) {
    const index = boxes.features[axis];
    const column = encoder.columns[index];
    const place = encoder.placeOf(index);
    const [from, to] = [boxes.lower, boxes.upper].map((bounds) => bounds[box * boxes.features.length + axis]);
    if (column.kind === "ignored" || Number.isNaN(from)) continue;
    if (column.kind === "number") {
      const [lower, upper] = scorer
        .scaledRangeOf(index, from, to)
        .map((scaled) => tidy(valueAt(column, scaled), column));
      extents.push({ ...place, lower, upper });
    } else {
      const codes = table.subarray(FIRST_CATEGORY);
      extents.push({
        ...place,
        categories: column.categories.filter((_, at) => codes[at] >= from && codes[at] <= to),
      });
    }
  }
  return { label: classes[boxes.labels[box]], count: boxes.counts[box], extents };
}

export function describeBoxes(fitted: Fitted<BoxScorer>, boxes: Boxes): Box[] {
  return Array.from(boxes.labels, (_, box) => describeBox(fitted, boxes, box));
}
