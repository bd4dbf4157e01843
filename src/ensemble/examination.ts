import { pick } from "../arrays";
import type { Boxes, Kernel, Samples } from "../kernel/contract";
import type { Ensemble } from "../model/ensembles";
import { narrowTo } from "./jury";

/** Labelled rows put before a fitted ensemble. */
export interface Examination {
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
  exam: Examination,
  member: number,
  rows: Int32Array,
): { places: Int32Array; boxes: Boxes; samples: Samples } {
  const places = exam.placesFor(member, rows);
  return { places, ...narrowTo(exam.ensemble.members[member], exam.samples, pick(rows, places)) };
}
