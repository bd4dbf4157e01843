import { HyperboxesError } from "../core/errors";
import { checkOptions, seedValidator, type Validator, type Validators } from "../core/options";
import { Random } from "../core/random";
import type { Labels } from "../data/inputs";
import type { Label } from "../data/labels";
import { exactQuotasOf } from "../data/sampling";
import type { Rows, Table } from "../data/table";
import { type Subset, takeRows } from "../data/take-rows";
import { copyGroups } from "./copies";
import { holdOut } from "./folds";
import {
  drawGroups,
  type GroupingOptions,
  groupingValidators,
  readGroups,
  requireOneGrouping,
} from "./groups";
import { labelledGroups, readLabelledTable, type Targets } from "./targets";

/** The options of `trainTestSplit`. */
export interface SplitOptions extends GroupingOptions {
  /** The share of the labelled rows to test on. Default 0.25. */
  readonly testShare?: number;
  /** The same seed and rows give the same result. Default 0. */
  readonly seed?: number;
}

/** One side of a split. */
export interface SplitPart<Form extends Rows, Target> {
  /** Its rows, without the column that `y` named, if it named one. */
  readonly X: Form extends readonly (infer Row)[] ? Row[] : Subset<Form>;
  /** Their labels. */
  readonly y: Target[];
  /** Where these rows are in the whole table, ascending. */
  readonly rows: readonly number[];
}

/** The result of `trainTestSplit`. */
export interface Split<Form extends Rows, Target> {
  /** The rows to train on. */
  readonly train: SplitPart<Form, Target>;
  /** The rows to test on. */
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

function drawTestRows(table: Table, y: readonly (Label | null)[], options: SplitOptions): number[] {
  const { testShare = 0.25, seed = 0, groups, keepCopiesTogether = true } = options;
  const classRows = labelledGroups(y);
  const sizes = classRows.map(({ length }) => length);
  const quotas = exactQuotasOf(sizes, testShare);
  const random = new Random(seed);
  const firsts = groups ? readGroups(groups, y.length) : keepCopiesTogether && copyGroups(table, y);
  const drawn = firsts
    ? drawGroups(firsts, classRows, quotas, random)
    : classRows.flatMap((rows, label) => [...random.shuffle(rows).subarray(0, quotas[label])]);
  if (drawn.length > 0) return drawn;
  const unit = groups ? "group" : firsts ? "distinct row" : "row";
  throw new HyperboxesError(`y has one ${unit} of each class; expected a class with two or more, to test on`);
}

/** Left among the records or columns, the labels would be a feature in `fit(train.X, train.y)`. */
function withoutColumn(X: Rows, name: string): Rows {
  const without = (record: object) =>
    Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));
  return Array.isArray(X) ? X.map(without) : without(X);
}

/**
 * A stratified split that keeps groups, or else the copies of a row, on one side. Both parts keep the form and the row order
 * of X. If `y` names a column, that column moves from each part's `X` to its `y`.
 */
export function trainTestSplit<Form extends Rows, Target extends Label | null = Label>(
  X: Form,
  y: Labels<Target> | string,
  options: SplitOptions = {},
): Split<Form, Target> {
  const checked = checkOptions("trainTestSplit", options, splitValidators);
  requireOneGrouping("trainTestSplit", checked);
  const { table, targets, targetName } = readLabelledTable(X, y as Targets | string);
  const { train, test } = holdOut(drawTestRows(table, targets, checked), table.rows);
  const part = (rows: readonly number[]) => {
    const taken = takeRows<Rows>(X, rows);
    return {
      X: targetName === undefined ? taken : withoutColumn(taken, targetName),
      y: rows.map((row) => targets[row]),
      rows,
    };
  };
  return { train: part(train), test: part(test) } as Split<Form, Target>;
}
