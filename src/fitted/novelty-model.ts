// What a model keeps in order to tell how unfamiliar a row is. src/inspect/novelty/ learns and uses it.

import * as v from "valibot";
import type { Column } from "../data/columns";
import { between, bytes, demand, fields, finite, whole } from "../file/checks";

/** A value lies at (value − offset) / unit, so that the usual ones lie from 0 to 1. A missing one lies at `blank`. */
export type NumberAxis = readonly [column: number, blank: number, offset: number, unit: number];
/** The `common` category numbers have a place each, and all others share the next. An unseen one lies at `unseen`. */
export type CategoryAxis = readonly [
  column: number,
  blank: number,
  unseen: number,
  common: readonly number[],
];
export type NoveltyAxis = NumberAxis | CategoryAxis;

/** A few boxes, each around the middle of a group of like rows. A bound is a byte, and 255 stands for 1. */
export interface SummaryBoxes {
  readonly lower: Uint8Array;
  readonly upper: Uint8Array;
  /** The rows of each. */
  readonly sizes: Uint16Array;
}

/** The last batch that `partialFit` has measured since the boxes were made, and those before it. A file never holds them. */
export interface RecentRows {
  readonly columns: readonly number[];
  /** For each of those columns, the batch's numbers or category numbers. */
  readonly cells: readonly Float64Array[];
  /** The rows of all these batches, and how many of them were unfamiliar. */
  readonly count: number;
  readonly unfamiliar: number;
  /** The histogram and the rows seen, as they were before the first. */
  readonly histogram: Uint16Array;
  readonly rowsBefore: number;
  readonly earlier?: RecentRows;
}

export interface NoveltyModel extends SummaryBoxes {
  readonly axes: readonly NoveltyAxis[];
  /** Of the distances of rows that the boxes were not made from. */
  readonly histogram: Uint16Array;
  /** If the distance to the nearest-box members counts too: by what factor, and the histogram of both together. */
  readonly withMembers?: { readonly factor: number; readonly histogram: Uint16Array };
  readonly rowsSeen: number;
  readonly recent?: RecentRows;
}

export function isNumberAxis(axis: NoveltyAxis): axis is NumberAxis {
  return typeof axis[3] === "number";
}

const counts = v.instance(Uint16Array);

export const storedNovelty = v.object({
  axes: v.array(
    v.tuple([whole, finite, finite, v.union([between(Number.MIN_VALUE, Number.MAX_VALUE), v.array(whole)])]),
  ),
  lower: bytes,
  upper: bytes,
  sizes: counts,
  histogram: counts,
  withMembers: v.optional(v.object({ factor: between(0, 1e6), histogram: counts })),
  rowsSeen: between(0, Number.MAX_SAFE_INTEGER),
});

export function readNovelty(
  stored: v.InferOutput<typeof storedNovelty>,
  columns: readonly Column[],
): NoveltyModel {
  const { axes, lower, upper, sizes } = stored;
  const isShaped =
    sizes.length > 0 && [lower, upper].every(({ length }) => length === sizes.length * axes.length);
  demand(isShaped && axes.every(([column]) => columns[column]), "novelty");
  return stored as NoveltyModel;
}

export function writeNovelty(model: NoveltyModel): object {
  const withMembers = model.withMembers && fields(model.withMembers, "factor", "histogram");
  return { ...fields(model, "axes", "lower", "upper", "sizes", "histogram", "rowsSeen"), withMembers };
}
