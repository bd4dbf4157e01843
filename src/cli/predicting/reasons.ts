// Reason codes: the columns that add most to a row's score for a class, as text.

import { cellText } from "../../core/wording";
import type { Cell, Label, Model } from "../../index";

export type ExplainingModel = Extract<Model, { contributions: unknown }>;

/** Smaller contributions would be written as 0.00. */
const LEAST_FOR_TWO_DECIMALS = 0.005;

function amountText(value: number): string {
  const size = Math.abs(value);
  return (
    (value < 0 ? "-" : "+") + (size < LEAST_FOR_TWO_DECIMALS ? Number(size.toPrecision(1)) : size.toFixed(2))
  );
}

/** The places of the largest values other than 0, the largest first. */
function largest(values: readonly number[], count: number): number[] {
  const places: number[] = [];
  for (let column = 0; column < values.length; column++) {
    if (values[column] === 0) continue;
    let at = places.length;
    for (; at > 0 && values[places[at - 1]] < values[column]; at--)
      if (at < count) places[at] = places[at - 1];
    if (at < count) places[at] = column;
  }
  return places;
}

/** For each row, `count` reasons for the class that `labels` gives it. Null fills up where fewer columns play a part. */
export function reasonsFor(
  model: ExplainingModel,
  X: readonly Cell[][],
  labels: readonly Label[],
  count: number,
): (string | null)[][] {
  const { classes } = model;
  // What speaks for one of two classes speaks as much against the other, so one pass serves both.
  const explained = classes.length === 2 ? labels.map(() => classes[1]) : labels;
  const reasons = X.map(() => new Array<string | null>(count).fill(null));
  for (const label of new Set(explained)) {
    if (label === null) continue;
    const rows = [...X.keys()].filter((row) => explained[row] === label);
    const { names, values } = model.contributions(
      rows.map((row) => X[row]),
      { label },
    );
    for (const [at, row] of rows.entries()) {
      const own = labels[row] === label ? values[at] : values[at].map((value) => -value);
      for (const [rank, column] of largest(own, count).entries())
        reasons[row][rank] = `${names[column]} = ${cellText(X[row][column])} (${amountText(own[column])})`;
    }
  }
  return reasons;
}
