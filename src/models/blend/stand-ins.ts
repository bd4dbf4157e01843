// Rows like the training rows, drawn from a blend's sketch. The same model gives the same rows.

import { Random } from "../../core/random";
import { drawWeighted } from "../../data/sampling";
import type { Cell } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import { cellsOfStandIns, drawEncodedStandIns as drawFromBoxes } from "../../inspect/explain/stand-ins";
import type { Samples } from "../../kernel/contract/prediction";
import type { Blend } from "./fitted/blend";
import { drawFromSketch } from "./sketch";

export function drawEncodedStandIns({ scorer, encoder }: Fitted<Blend>, count: number): Samples {
  const random = new Random(0);
  const sizes = Float64Array.from(scorer.record.classSizes);
  const labels = new Int32Array(count).map(() => drawWeighted(random, sizes, 1)[0]);
  return drawFromSketch(scorer.parts.sketch, sizes.length, encoder.columns.length, labels, random);
}

export function drawStandIns(fitted: Fitted<Blend>, count: number): Cell[][] {
  return cellsOfStandIns(fitted.encoder.columns, drawEncodedStandIns(fitted, count));
}

/** Rows to learn from. Nearest boxes know which values go together, so they give what cells they can, unless a linear term does better. */
export function drawStandInsOf(fitted: Fitted<Blend>, labels: Int32Array): Samples {
  const { scorer, encoder, classes } = fitted;
  const { sketch, nearest, weights } = scorer.parts;
  const isNumber = (column: number) => encoder.columns[column].kind === "number";
  const drawn = drawFromSketch(
    sketch,
    classes.length,
    encoder.columns.length,
    labels,
    new Random(0),
    isNumber,
  );
  if (!nearest || weights.nearest < weights.linear) return drawn;
  const { rows, lower } = drawFromBoxes({ ...fitted, scorer: nearest }, labels);
  for (const column of nearest.readColumns)
    drawn.lower.set(lower.subarray(column * rows, (column + 1) * rows), column * rows);
  return drawn;
}
