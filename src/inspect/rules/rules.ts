import { sequence } from "../../core/arrays";
import { HyperboxesError, optionError, plural } from "../../core/errors";
import { MAX_RULES } from "../../core/limits";
import { checkOptions, integerIn, type Validators } from "../../core/options";
import { Random } from "../../core/random";
import { readFeatures } from "../../data/features";
import type { Labels } from "../../data/inputs";
import { type Label, readLabels } from "../../data/labels";
import { type Cell, cellLists, type Rows } from "../../data/table";
import { labelList } from "../../data/target";
import type { Fitted } from "../../fitted/scorer";
import { binColumns, conditionOf } from "./bins";
import { coverRows } from "./cover-rows";
import { answersOf, type BareRule, type Imitated, RuleList, readPoints } from "./rule-list";

export type { RuleList };

/** The list is built on this many rows, or fewer if they are wide. */
const MOST_ROWS = 4000;
const LEAST_ROWS = 600;
const MOST_CELLS = 150_000;
/** Fewer given rows than this are topped up with stand-ins, which keep rules from fitting single rows. */
const ENOUGH_ROWS = 1000;
const HELD_OUT_SHARE = 1 / 3;
const BLURRED_ROW_SHARE = 1 / 3;
const SWAPPED_CELL_SHARE = 0.2;
const MOST_RECALLED_CATEGORIES = 32;
const COMMON_SHARE = 0.06;

/** The options of `rules`. */
export interface RuleOptions {
  /** Rows like those that the model will meet. The list is built on two thirds and measured on the rest. */
  readonly X?: Rows;
  /** Their labels or the name of their column, for `accuracy` and the printed precision. The list imitates the model either way. */
  readonly y?: Labels<Label> | string;
  /** Counting the last rule, which has no condition. Default 20. */
  readonly maxRules?: number;
}

const optionValidators: Validators<RuleOptions> = {
  X: {
    accepts: "rows, as for predict",
    test: (X) => typeof X === "object" && X !== null,
    isHeldAsGiven: true,
  },
  y: {
    accepts: "labels, or the name of a column",
    test: (y) => typeof y === "string" || typeof y === "object",
    isHeldAsGiven: true,
  },
  maxRules: integerIn(1, MAX_RULES),
};

/** Gives some rows a few cells of others, so that they also show what the model does between its boxes. */
function blurred(rows: readonly Cell[][]): Cell[][] {
  const random = new Random(1);
  const swapped = (cell: Cell, column: number) =>
    random.next() < SWAPPED_CELL_SHARE ? rows[random.below(rows.length)][column] : cell;
  return rows.map((row) => (random.next() < BLURRED_ROW_SHARE ? row.map(swapped) : row));
}

/**
 * A model recalls only a few of a column's many categories for each class, which would seem to tell the classes apart.
 * So in such a column, each category that is not common gives way to any other.
 */
function withAllCategories({ encoder }: Fitted, rows: Cell[][]): Cell[][] {
  const random = new Random(2);
  for (const [index, column] of encoder.columns.entries()) {
    if (column.kind !== "category" || column.categories.length <= MOST_RECALLED_CATEGORIES) continue;
    const counts = new Map<Cell, number>();
    for (const row of rows) counts.set(row[index], (counts.get(row[index]) ?? 0) + 1);
    for (const row of rows) {
      const isCommon = row[index] === null || (counts.get(row[index]) ?? 0) >= COMMON_SHARE * rows.length;
      if (!isCommon) row[index] = column.categories[random.below(column.categories.length)];
    }
  }
  return rows;
}

function buildRules(model: Imitated, rows: readonly Cell[][], maxRules: number): BareRule[] {
  const { fitted } = model;
  const table = readFeatures(fitted.encoder, rows);
  const labels = answersOf(model, table);
  const examples = { columns: binColumns(fitted, table), labels, classCount: fitted.classes.length };
  return coverRows(examples, maxRules).map(({ label, tests }) => ({
    label: fitted.classes[label],
    conditions: tests.map(({ column, takes }) => conditionOf(column, takes)),
  }));
}

/** Draws rows like the training rows, from what the model knows of them. They have a cell for each feature. */
export type StandIns = (count: number) => Cell[][];

function fromGivenRows(
  model: Imitated,
  drawStandIns: StandIns,
  X: Rows,
  y: RuleOptions["y"],
  budget: number,
  maxRules: number,
) {
  const { fitted } = model;
  const table = readPoints(fitted, X);
  const labels =
    y === undefined
      ? y
      : readLabels(labelList(X, y, fitted.encoder.names), table.rows, fitted.classes.at(-1));
  if (table.rows < 2) {
    throw new HyperboxesError(
      `rules: X has ${plural(table.rows, "row")}; expected at least 2, to build the list and to measure it`,
    );
  }
  const order = new Random(0).shuffle(sequence(table.rows));
  const held = order.subarray(0, Math.min(budget, Math.ceil(HELD_OUT_SHARE * table.rows)));
  const taught = cellLists(table, order.subarray(held.length, held.length + budget));
  const standIns = drawStandIns(Math.max(0, Math.min(budget, ENOUGH_ROWS) - taught.length));
  const rules = buildRules(model, [...taught, ...blurred(standIns)], maxRules);
  const heldLabels = labels && Array.from(held, (row) => labels[row]);
  return new RuleList(
    model,
    rules,
    "held-out rows",
    readFeatures(fitted.encoder, cellLists(table, held)),
    heldLabels,
  );
}

export function summariseAsRules(model: Imitated, draw: StandIns, options: RuleOptions): RuleList {
  const { X, y, maxRules = 20 } = checkOptions("rules", options, optionValidators);
  const { fitted } = model;
  const drawStandIns = (count: number) => withAllCategories(fitted, draw(count));
  const width = fitted.encoder.columns.length;
  const budget = Math.max(LEAST_ROWS, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / width)));
  if (X) return fromGivenRows(model, drawStandIns, X, y, budget, maxRules);
  if (y) throw optionError("rules: option y has no effect without X; give both, or neither");
  const standIns = drawStandIns(budget + Math.ceil(budget / 4));
  const rules = buildRules(model, blurred(standIns.slice(0, budget)), maxRules);
  return new RuleList(model, rules, "stand-in rows", readFeatures(fitted.encoder, standIns.slice(budget)));
}
