import { FIRST_CATEGORY } from "../../data/columns";
import { type BoostingKernel, emptyStepRows, type StepRows } from "../../kernel/contract/boosting";
import {
  type Feature,
  MISSING_STEP,
  type NumberFeature,
  type StepGrid,
  stepAt,
} from "../../kernel/contract/step-grid";
import type { Steps } from "../../workers/steps";
import { choosePairs, pairsOf } from "./category-pairs";
import { type Categories, type CodedAxis, codeByOtherRows, codePlainly } from "./category-steps";
import type { Examples } from "./examples";
import { CATEGORIES } from "./settings";
import { learnStepScale, sortedSampleOf } from "./step-scale";

export interface LearntGrid {
  readonly grid: StepGrid;
  /** The training rows. Small categories are coded there without the row's own label. */
  readonly rows: StepRows;
  /** For each axis, whether each category has a step of its own, in all rows alike. */
  readonly isPlain: readonly boolean[];
}

interface Coded {
  readonly feature: Feature;
  readonly steps: readonly Uint8Array[];
  readonly isPlain: boolean;
}

/** A column that had no missing cells takes its median for one. */
function codeNumbers(kernel: BoostingKernel, values: Float32Array, column: number): Coded {
  const sorted = sortedSampleOf(values);
  const scale = learnStepScale(sorted);
  const missingStep = values.some(Number.isNaN) ? MISSING_STEP : stepAt(scale, sorted[sorted.length >> 1]);
  const feature: NumberFeature = { kind: "number", column, ...scale, missingStep };
  const rows = kernel.toSteps([{ ...feature, column: 0 }], {
    rows: values.length,
    lower: values,
    upper: values,
  });
  return { feature, steps: [rows.steps], isPlain: false };
}

function codeCategories(examples: Examples, categories: Categories, column: number): Coded {
  const isPresent = new Uint8Array(categories.count);
  for (let row = 0; row < categories.ofRow.length; row++) isPresent[categories.ofRow[row]] = 1;
  const count = isPresent.reduce((a, b) => a + b);
  const affordable = Math.min(CATEGORIES.mostPlain, categories.ofRow.length / CATEGORIES.leastPlainRows);
  const isPlain = count <= Math.max(CATEGORIES.alwaysPlain, affordable);
  const axes = isPlain ? codePlainly(examples, categories, count) : codeByOtherRows(examples, categories);
  return {
    feature: { kind: "category", column, tables: tablesOf(axes) },
    steps: axes.map(({ steps }) => steps),
    isPlain,
  };
}

function tablesOf(axes: readonly CodedAxis[]): Uint8Array[] {
  return axes.map(({ table }) => table);
}

export function* learnStepGrid(kernel: BoostingKernel, examples: Examples): Steps<LearntGrid> {
  const { columns, samples } = examples.set;
  const coded: Coded[] = [];
  const categorical: (Categories & { column: number })[] = [];
  for (const [index, column] of columns.entries()) {
    yield;
    const values = samples.lower.subarray(index * samples.rows, (index + 1) * samples.rows);
    if (column.kind === "number") coded.push(codeNumbers(kernel, values, index));
    if (column.kind !== "category") continue;
    const categories = { ofRow: new Int32Array(values), count: FIRST_CATEGORY + column.categories.length };
    coded.push(codeCategories(examples, categories, index));
    categorical.push({ ...categories, column: index });
  }
  categorical.sort((a, b) => b.count - a.count);
  for (const [first, second] of yield* choosePairs(examples, categorical)) {
    yield;
    const pairs = pairsOf(categorical[first], categorical[second]);
    const axes = codeByOtherRows(examples, pairs);
    const { starts, others } = pairs;
    const [column, other] = [categorical[first].column, categorical[second].column];
    const feature: Feature = { kind: "pair", column, other, starts, others, tables: tablesOf(axes) };
    coded.push({ feature, steps: axes.map(({ steps }) => steps), isPlain: false });
  }
  const axes = coded.flatMap(({ steps }) => steps);
  const rows = emptyStepRows(samples.rows, axes.length);
  for (const [axis, steps] of axes.entries()) rows.steps.set(steps, axis * rows.stride);
  return {
    grid: coded.map(({ feature }) => feature),
    rows,
    isPlain: coded.flatMap(({ steps, isPlain }) => steps.map(() => isPlain)),
  };
}
