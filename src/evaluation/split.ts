import { HyperboxesError } from "../core/errors";
import { checkOptions, seedValidator, type Validator, type Validators } from "../core/options";
import { Random } from "../core/random";
import type { Label } from "../data/labels";
import { exactQuotasOf } from "../data/sampling";
import { type Rows, readTrainingTable } from "../data/table";
import { copyGroups } from "./copies";
import { holdOut } from "./folds";
import {
  drawGroups,
  type GroupingOptions,
  groupingValidators,
  readGroups,
  requireOneGrouping,
} from "./groups";
import { takeRows } from "../data/take-rows";
import { labelledGroups, readTargets } from "./targets";

export interface SplitOptions extends GroupingOptions {
  /** The share of the labelled rows to test on. Default 0.25. */
  readonly testShare?: number;
  /** Default 0. */
  readonly seed?: number;
}

export interface SplitPart<Form extends Rows, Target> {
  readonly X: Form extends readonly (infer Row)[] ? Row[] : Form;
  readonly y: Target[];
  /** Where these rows are in the whole table, ascending. */
  readonly rows: readonly number[];
}

export interface Split<Form extends Rows, Target> {
  readonly train: SplitPart<Form, Target>;
  readonly test: SplitPart<Form, NonNullable<Target>>;
}

const properShare: Validator = {
  accepts: "a number above 0 and below 1",
  test: (value) => typeof value === "number" && value > 0 && value < 1,
};

const splitValidators: Validators<SplitOptions> = {
  testShare: properShare,
  seed: seedValidator,
  ...groupingValidators,
};

function drawTestRows(X: Rows, y: readonly (Label | null)[], options: SplitOptions): number[] {
  const { testShare = 0.25, seed = 0, groups, keepCopiesTogether = true } = options;
  const classRows = labelledGroups(y);
  const sizes = classRows.map(({ length }) => length);
  const quotas = exactQuotasOf(sizes, testShare);
  const random = new Random(seed);
  const firsts = groups ? readGroups(groups, y.length) : keepCopiesTogether && copyGroups(X, null, y, false);
  const drawn = firsts
    ? drawGroups(firsts, classRows, quotas, random)
    : classRows.flatMap((rows, label) => [...random.shuffle(rows).subarray(0, quotas[label])]);
  if (drawn.length > 0) return drawn;
  const unit = groups ? "group" : firsts ? "distinct row" : "row";
  throw new HyperboxesError(`y has one ${unit} of each class; expected a class with two or more, to test on`);
}

/** A stratified split that keeps groups, or else the copies of a row, on one side. Both parts keep the form and the row order of X. */
export function trainTestSplit<Form extends Rows, Target extends Label | null>(
  X: Form,
  y: ArrayLike<Target>,
  options: SplitOptions = {},
): Split<Form, Target> {
  const checked = checkOptions("trainTestSplit", options, splitValidators);
  requireOneGrouping("trainTestSplit", checked);
  const drawn = drawTestRows(X, readTargets<Label>(y, readTrainingTable(X, null).rows), checked);
  const { train, test } = holdOut(drawn, y.length);
  const part = (rows: readonly number[]) => ({
    X: takeRows<Rows>(X, rows),
    y: rows.map((row) => y[row]),
    rows,
  });
  return { train: part(train), test: part(test) } as Split<Form, Target>;
}
