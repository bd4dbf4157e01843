import type { FeaturePart } from "../core/wording";
import type { Category, Column, Encoder, IgnoredReason } from "../data/columns";

/** How a model understood one column of its training rows. */
export interface ColumnSummary {
  /** The column's name, or null if the columns have none. */
  readonly name: string | null;
  /** What its cells were read as, or `"ignored"` if it was left out. */
  readonly kind: "number" | "category" | "date" | "array" | "ignored";
  /** Why the column was left out. */
  readonly reason?: IgnoredReason;
  /** The values that the model knows in a column of categories. */
  readonly categories?: readonly Category[];
  /** Set if rare and unseen values share the category `"(other)"`. */
  readonly pooled?: boolean;
  /** What the model takes from dates: their order, as `"date"`, and any of `"weekday"`, `"hour"` and `"month"`. */
  readonly parts?: readonly FeaturePart[];
  /** How many numbers each array holds. */
  readonly length?: number;
  /** Set if this column alone told the label of every row of the fit. Check that it is known when you predict. */
  readonly givesLabel?: boolean;
}

function kindOf(features: readonly Column[]): Omit<ColumnSummary, "name"> {
  const [first] = features;
  if (first.kind === "ignored" && features.every(({ kind }) => kind === "ignored"))
    return { kind: first.kind, reason: first.reason };
  if (first.part === "date") return { kind: "date", parts: features.flatMap(({ part }) => part ?? []) };
  if (first.part === 0) return { kind: "array", length: features.length };
  if (first.kind !== "category") return { kind: first.kind };
  return { kind: first.kind, categories: [...first.categories], ...(first.pooled && { pooled: true }) };
}

export function summariseColumns({ columns, featuresOf, names }: Encoder): ColumnSummary[] {
  return featuresOf.map((own, column) => {
    const features = own.map((feature) => columns[feature]);
    const givesLabel = features.some((feature) => feature.givesLabel);
    return { name: names?.[column] ?? null, ...kindOf(features), ...(givesLabel && { givesLabel }) };
  });
}
