// One row for the visitor to edit, and the model's answer to it.

import type { Category, Cell, FeatureImportance } from "hyperboxes";
import type { ColumnKind, CsvTable } from "hyperboxes/csv";
import type { TableModel } from "./training";

const MOST_FIELDS = 60;
const MOST_LISTED_CATEGORIES = 100;
const MOST_CLASSES = 5;
const MOST_REASONS = 8;

export interface Field {
  /** Its place in a row. */
  readonly column: number;
  readonly name: string;
  readonly kind?: ColumnKind;
  /** Undefined if they are too many for a list. */
  readonly categories?: readonly Category[];
}

export type Answer = ReturnType<typeof answerFor>;

/** For the columns that the model reads, the most important first. */
export function fieldsOf(table: CsvTable, model: TableModel, ranked: readonly FeatureImportance[]): Field[] {
  const features = table.columns.filter(({ role }) => role === "feature");
  const { columns } = model;
  return ranked
    .filter(({ column }) => columns[column].kind !== "ignored")
    .slice(0, MOST_FIELDS)
    .map(({ column }) => {
      const [{ name, kind }, { categories }] = [features[column], columns[column]];
      const isListed = categories && categories.length <= MOST_LISTED_CATEGORIES;
      return { column, name, kind, categories: isListed ? categories : undefined };
    });
}

export function answerFor(model: TableModel, cells: Cell[]) {
  const { label, classes, text } = model.explain(cells);
  const { names, values } = model.contributions([cells], { label });
  const reasons = names.map((name, column) => ({ name, cell: cells[column], value: values[0][column] }));
  return {
    label,
    classes: classes.toSorted((a, b) => b.probability - a.probability).slice(0, MOST_CLASSES),
    reasons: reasons
      .filter(({ value }) => value !== 0)
      .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
      .slice(0, MOST_REASONS),
    text,
  };
}
