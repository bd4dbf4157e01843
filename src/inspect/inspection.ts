import { pick } from "../core/arrays";
import type { Ensemble } from "../fitted/fit-record";
import type { Boxes, Kernel, Samples } from "../kernel/contract/prediction";
import { narrowTo } from "../learning/out-of-bag";

/** Labelled rows put before a fitted ensemble. */
export interface Inspection {
  readonly kernel: Kernel;
  readonly ensemble: Ensemble;
  /** As the ensemble's members take them. */
  readonly samples: Samples;
  /** Class numbers; −1 for a class that the model does not know. */
  readonly labels: Int32Array;
  readonly isOutOfBag: boolean;
  /** The places in `rows` that a member may judge. */
  placesFor(member: number, rows: Int32Array): Int32Array;
}

/** What a member sees of the rows that it may judge. */
export function viewOf(
  inspection: Inspection,
  member: number,
  rows: Int32Array,
): { places: Int32Array; boxes: Boxes; samples: Samples } {
  const places = inspection.placesFor(member, rows);
  return { places, ...narrowTo(inspection.ensemble.members[member], inspection.samples, pick(rows, places)) };
}
