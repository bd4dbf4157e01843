// Rows like the training rows, drawn from a blend's sketch. The same model gives the same rows.

import { Random } from "../../core/random";
import { drawWeighted } from "../../data/sampling";
import type { Cell } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import { cellAt } from "../../inspect/explain/stand-ins";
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
  const { lower } = drawEncodedStandIns(fitted, count);
  return Array.from({ length: count }, (_, row) =>
    fitted.encoder.columns.map((column, index) => cellAt(column, lower[index * count + row])),
  );
}
