import { sum } from "../core/arrays";
import { HyperboxesError } from "../core/errors";
import { checkOptions, seedValidator, type Validator, type Validators } from "../core/options";
import { Random } from "../core/random";
import type { Label } from "../data/labels";
import { exactQuotasOf } from "../data/sampling";
import { type Rows, readTrainingTable } from "../data/table";
import { takeRows } from "../data/take-rows";
import { holdOut } from "./folds";
import { labelledGroups, readTargets } from "./targets";

export interface SplitOptions {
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

const splitValidators: Validators<SplitOptions> = { testShare: properShare, seed: seedValidator };

/** A stratified split. Both parts keep the form and the row order of X. */
export function trainTestSplit<Form extends Rows, Target extends Label | null>(
  X: Form,
  y: ArrayLike<Target>,
  options: SplitOptions = {},
): Split<Form, Target> {
  const { testShare = 0.25, seed = 0 } = checkOptions("trainTestSplit", options, splitValidators);
  const groups = labelledGroups(readTargets<Label>(y, readTrainingTable(X, null).rows));
  const sizes = groups.map((group) => group.length);
  const counts = exactQuotasOf(sizes, testShare);
  if (sum(counts) === 0) {
    throw new HyperboxesError("y has one row of each class; expected a class with two or more, to test on");
  }
  const random = new Random(seed);
  const drawn = groups.flatMap((group, label) => [...random.shuffle(group).subarray(0, counts[label])]);
  const { train, test } = holdOut(drawn, y.length);
  const part = (rows: readonly number[]) => ({
    X: takeRows<Rows>(X, rows),
    y: rows.map((row) => y[row]),
    rows,
  });
  return { train: part(train), test: part(test) } as Split<Form, Target>;
}
