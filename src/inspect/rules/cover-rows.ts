// A decision list by sequential covering: each rule takes the rows that the earlier ones leave.

import { largestInRows, sequence, sum } from "../../core/arrays";
import type { BinnedColumn } from "./bins";
import { type Candidate, covers, type Draft, growRule, type Test } from "./grow-rule";

/** A list is made for each of these costs of a wrong row, in right ones, and the best is kept. */
const MISS_COSTS = [1, 4, 16];
/** A condition has to earn this share of the rows, and at least two. */
const CONDITION_COST = 0.001;
/** And each further category that it names, this many rows. */
const CATEGORY_COST = 1;
/** Rules are tried for this many of the classes with the most rows left. */
const MOST_CLASSES_TRIED = 4;

export interface Examples {
  readonly columns: readonly BinnedColumn[];
  /** The model's class for each row. */
  readonly labels: Int32Array;
  readonly classCount: number;
}

function classSizes({ labels, classCount }: Examples, rows: Int32Array): Int32Array {
  const sizes = new Int32Array(classCount);
  for (const row of rows) sizes[labels[row]]++;
  return sizes;
}

/** In rows. Each category that a condition has to name could have been picked by chance, and adds to it. */
function costOf({ labels }: Examples, tests: readonly Test[]): number {
  const named = tests.map(({ column, takes }) =>
    column.categories ? Math.min(sum(takes), takes.length - sum(takes)) : 1,
  );
  return (
    Math.max(2, CONDITION_COST * labels.length) * tests.length + CATEGORY_COST * (sum(named) - tests.length)
  );
}

function bestRule(examples: Examples, rows: Int32Array, missCost: number): Candidate | undefined {
  const sizes = classSizes(examples, rows);
  const worth = ({ hits, misses, tests }: Candidate) => hits - missCost * misses - costOf(examples, tests);
  return [...sizes.keys()]
    .filter((label) => sizes[label] > 0)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, MOST_CLASSES_TRIED)
    .flatMap((label) => growRule(examples.columns, examples.labels, rows, label))
    .sort((a, b) => worth(b) - worth(a))
    .at(0);
}

function coverGreedily(examples: Examples, maxRules: number, missCost: number): Draft[] {
  const list: Draft[] = [];
  let left = sequence(examples.labels.length);
  while (list.length < maxRules - 1) {
    const rule = bestRule(examples, left, missCost);
    if (!rule) break;
    list.push(rule);
    left = left.filter((row) => !covers(rule, row));
  }
  return [...list, { label: largestInRows(classSizes(examples, left), examples.classCount)[0], tests: [] }];
}

/** The rows that the list gets right, less the cost of its conditions. */
function worthOf(examples: Examples, list: readonly Draft[]): number {
  const { labels } = examples;
  let hits = 0;
  for (let row = 0; row < labels.length; row++) {
    let at = 0;
    while (!covers(list[at], row)) at++;
    hits += Number(list[at].label === labels[row]);
  }
  return hits - sum(list.map(({ tests }) => costOf(examples, tests)));
}

/** Drops each rule, and then each condition, that does not earn its cost. The last rule stays. */
function simplify(examples: Examples, given: readonly Draft[]): Draft[] {
  let list = [...given];
  let worth = worthOf(examples, list);
  const keepIfNoWorse = (shorter: Draft[]) => {
    const found = worthOf(examples, shorter);
    if (found >= worth) [list, worth] = [shorter, found];
  };
  const dropRules = () => {
    for (let at = list.length - 2; at >= 0; at--) keepIfNoWorse(list.toSpliced(at, 1));
  };
  dropRules();
  for (let at = 0; at < list.length; at++) {
    for (const test of list[at].tests) {
      const tests = list[at].tests.filter((other) => other !== test);
      if (tests.length > 0) keepIfNoWorse(list.with(at, { label: list[at].label, tests }));
    }
  }
  dropRules();
  return list;
}

/** At most `maxRules` rules, of which only the last has no condition. */
export function coverRows(examples: Examples, maxRules: number): Draft[] {
  const lists = MISS_COSTS.map((missCost) => simplify(examples, coverGreedily(examples, maxRules, missCost)));
  return lists.reduce((best, list) => (worthOf(examples, list) > worthOf(examples, best) ? list : best));
}
