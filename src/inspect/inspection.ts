import type { Labels } from "../data/inputs";
import { encodeRows } from "../data/intervals";
import { classNumbers, type Label, readLabels } from "../data/labels";
import type { Rows } from "../data/table";
import { labelList } from "../data/target";
import type { BoxScorer, Ensemble } from "../fitted/box-scorer";
import type { Fitted, Scorer } from "../fitted/scorer";
import type { Kernel, Samples } from "../kernel/contract/prediction";
import { fingerprintOf } from "../learning/out-of-bag";

/** Labelled rows as a model encodes them. */
export function labelledRowsOf(
  { encoder, classes, scorer }: Fitted<Scorer & Pick<BoxScorer, "record">>,
  X: Rows,
  y: Labels<Label> | string,
) {
  const samples = encodeRows(encoder, encoder.read(X));
  const labels = classNumbers(readLabels(labelList(X, y, encoder.names), samples.rows, classes[0]), classes);
  return {
    samples,
    labels,
    isTrainingSet: fingerprintOf({ samples, labels }) === scorer.record?.fingerprint,
  };
}

/** Labelled rows put before a fitted ensemble. */
export interface Inspection {
  readonly kernel: Kernel;
  readonly ensemble: Ensemble;
  /** As the ensemble's members take them. */
  readonly samples: Samples;
  /** Class numbers; −1 for a class that the model does not know. */
  readonly labels: Int32Array;
  readonly isOutOfBag: boolean;
  /** The places in `rows` that a member may score. */
  placesFor(member: number, rows: Int32Array): Int32Array;
}
