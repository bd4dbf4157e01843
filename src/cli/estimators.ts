import { type Model, namedModels } from "../index";

/** The choices of `--model`. */
export const ESTIMATORS = namedModels();

export const DEFAULT_ESTIMATOR = "hyperbox-classifier";

/** Those that take weights and a budget of boxes. The published algorithms stay as published. */
export const TUNABLE_ESTIMATORS = [DEFAULT_ESTIMATOR, "boosted", "random-hyperboxes"];

/** The model's class, and the option that picks its variant. */
export function describeKind({ kind, options }: Model): string {
  const { preset, level, method } = options as Record<string, unknown>;
  const variant = preset ?? method ?? (level && `${level} level`);
  return variant ? `${kind} (${variant})` : kind;
}
