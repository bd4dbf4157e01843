import { sequence } from "../../core/arrays";
import { HyperboxesError, plural } from "../../core/errors";
import { anyList, checkOptions, integerIn, type Validators } from "../../core/options";
import { Random } from "../../core/random";
import { type Label, readLabels } from "../../data/labels";
import { ABSENT, type Cell, type Rows, type Table } from "../../data/table";
import type { BoxScorer } from "../../fitted/box-scorer";
import type { Fitted } from "../../fitted/classifier";
import type { Kernel } from "../../kernel/contract/prediction";
import { blurred, drawStandIns } from "../explain/stand-ins";
import { binColumns, conditionOf } from "./bins";
import { coverRows } from "./cover-rows";
import { answersOf, type BareRule, type Imitated, RuleList, readPoints } from "./rule-list";

export type { RuleList };

export const MOST_RULES = 100;
/** The list is built on this many rows, or fewer if they are wide. */
const MOST_ROWS = 4000;
const LEAST_ROWS = 600;
const MOST_CELLS = 150_000;
/** Fewer given rows than this are topped up with stand-ins, which keep rules from fitting single rows. */
const ENOUGH_ROWS = 1000;
const HELD_OUT_SHARE = 1 / 3;

export interface RuleOptions {
  /** Rows like those that the model will meet. The list is built on two thirds and measured on the rest. */
  readonly X?: Rows;
  /** Their labels, for `accuracy`. The list imitates the model either way. */
  readonly y?: ArrayLike<Label>;
  /** Counting the last rule, which has no condition. Default 20. */
  readonly maxRules?: number;
}

const optionValidators: Validators<RuleOptions> = {
  X: {
    accepts: "rows, as for predict",
    test: (X) => typeof X === "object" && X !== null,
    isHeldAsGiven: true,
  },
  y: anyList,
  maxRules: integerIn(1, MOST_RULES),
};

function buildRules(model: Imitated, X: Rows, maxRules: number): BareRule[] {
  const { fitted } = model;
  const table = readPoints(fitted, X);
  const labels = answersOf(model, table);
  const examples = { columns: binColumns(fitted, table), labels, classCount: fitted.classes.length };
  return coverRows(examples, maxRules).map(({ label, tests }) => ({
    label: fitted.classes[label],
    conditions: tests.map(({ column, takes }) => conditionOf(column, takes)),
  }));
}

function listRows(table: Table, rows: Int32Array): Cell[][] {
  return Array.from(rows, (row) =>
    Array.from({ length: table.columns }, (_, column) => {
      const cell = table.cell(row, column);
      return cell === ABSENT ? null : (cell as Cell);
    }),
  );
}

function fromGivenRows(model: Imitated, X: Rows, y: RuleOptions["y"], budget: number, maxRules: number) {
  const { fitted } = model;
  const table = readPoints(fitted, X);
  const labels = y && readLabels(y, table.rows, fitted.classes.at(-1));
  if (table.rows < 2) {
    throw new HyperboxesError(
      `rules: X has ${plural(table.rows, "row")}; expected at least 2, to build the list and to measure it`,
    );
  }
  const order = new Random(0).shuffle(sequence(table.rows));
  const held = order.subarray(0, Math.min(budget, Math.ceil(HELD_OUT_SHARE * table.rows)));
  const taught = listRows(table, order.subarray(held.length, held.length + budget));
  const standIns = drawStandIns(fitted, Math.max(0, Math.min(budget, ENOUGH_ROWS) - taught.length));
  const rules = buildRules(model, [...taught, ...blurred(standIns)], maxRules);
  const heldLabels = labels && Array.from(held, (row) => labels[row]);
  return new RuleList(model, rules, "held-out rows", readPoints(fitted, listRows(table, held)), heldLabels);
}

export function summariseAsRules(kernel: Kernel, fitted: Fitted<BoxScorer>, options: RuleOptions): RuleList {
  const { X, y, maxRules = 20 } = checkOptions("rules", options, optionValidators);
  const model = { kernel, fitted };
  const width = fitted.encoder.columns.length;
  const budget = Math.max(LEAST_ROWS, Math.min(MOST_ROWS, Math.floor(MOST_CELLS / width)));
  if (X) return fromGivenRows(model, X, y, budget, maxRules);
  if (y) throw new HyperboxesError("rules: option y has no effect without X; give both, or neither");
  const standIns = drawStandIns(fitted, budget + Math.ceil(budget / 4));
  const rules = buildRules(model, blurred(standIns.slice(0, budget)), maxRules);
  return new RuleList(model, rules, "stand-in rows", readPoints(fitted, standIns.slice(budget)));
}
