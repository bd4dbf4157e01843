// Density-preserving sampling (Budka and Gabrys, IEEE TNNLS 24(1), 2013).

import { sequence } from "../core/arrays";
import { checkOptions, listOf, oneOf, text, type Validators } from "../core/options";
import { fullRange, unscaled } from "../data/scaling";
import { type Rows, readTrainingTable } from "../data/table";
import { closestPairs } from "./closest-pairs";
import { type Fold, holdOut, MAX_FOLDS, requireRowPerFold, stratifiedValidators } from "./folds";
import { Points } from "./points";
import { labelledGroups, readLabelledTable, type Targets } from "./targets";

/** The options of `dpsFolds`. */
export interface DpsOptions {
  /** A power of two. Default 4. */
  readonly folds?: number;
  /** With `false`, distances are between the numbers as they are, not min-max scaled. Default `true`. */
  readonly scale?: boolean;
  /** Names for the columns of X. For records, the keys to use. */
  readonly featureNames?: readonly string[];
}

const dpsValidators: Validators<DpsOptions> = {
  folds: {
    accepts: `a power of two from 2 to ${MAX_FOLDS}`,
    test: (value) => stratifiedValidators.folds.test(value) && Number.isInteger(Math.log2(Number(value))),
  },
  scale: oneOf(true, false),
  featureNames: listOf(text),
};

/** A list of rows for each class. */
type Part = number[][];

/** `surplus` is how many more rows the earlier classes gave to the first half than to the second. */
function halveClass(points: Points, rows: readonly number[], surplus: number): [number[], number[]] {
  const halves: [number[], number[]] = [[], []];
  const spread = (half: number, row: number) => {
    let total = 0;
    for (const other of halves[half]) total += points.distance(row, other);
    return total;
  };
  const { pairs, leftover } = closestPairs(points, rows);
  for (const [a, b] of pairs) {
    // Each half takes the row that lies further from what it already has.
    const swaps = spread(0, a) + spread(1, b) < spread(1, a) + spread(0, b);
    halves[0].push(swaps ? b : a);
    halves[1].push(swaps ? a : b);
  }
  if (leftover !== undefined) {
    const goesSecond = surplus === 0 ? spread(0, leftover) < spread(1, leftover) : surplus > 0;
    halves[Number(goesSecond)].push(leftover);
  }
  return halves;
}

function halve(points: Points, part: Part): [Part, Part] {
  const halves: [Part, Part] = [[], []];
  let surplus = 0;
  for (const rows of part) {
    const [first, second] = halveClass(points, rows, surplus);
    halves[0].push(first);
    halves[1].push(second);
    surplus += first.length - second.length;
  }
  return halves;
}

/** Folds that each follow the density of the whole set, class by class unless `y` is null. Nothing is random. */
export function dpsFolds(X: Rows, y: Targets | string | null, options: DpsOptions = {}): Fold[] {
  const { folds = 4, scale = true, featureNames } = checkOptions("dpsFolds", options, dpsValidators);
  const labelled = y === null ? null : readLabelledTable(X, y, featureNames);
  const table = labelled?.table ?? readTrainingTable(X, featureNames ?? null);
  const groups = labelled ? labelledGroups(labelled.targets) : [sequence(table.rows)];
  requireRowPerFold(folds, groups);
  const points = new Points(table, scale ? fullRange : unscaled);
  let parts: Part[] = [groups.map((group) => [...group])];
  while (parts.length < folds) parts = parts.flatMap((part) => halve(points, part));
  return parts.map((part) => holdOut(part.flat(), table.rows));
}
