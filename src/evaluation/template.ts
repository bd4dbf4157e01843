import { optionError, show } from "../core/errors";
import { isRecord } from "../core/options";
import type { Estimator } from "../estimator/estimator";

export function checkTemplate(owner: string, template: unknown): void {
  if (isRecord(template) && typeof template.fit === "function" && isRecord(template.options)) return;
  throw optionError(
    `${owner}: the estimator is ${show(template)}; expected a constructed one, such as new RandomHyperboxes()`,
  );
}

/** An unfitted estimator of the template's class, with its options and then `overrides`. */
export function freshEstimator<Model extends Estimator>(template: Model, overrides: object): Model {
  const Kind = template.constructor as new (options: object) => Model;
  return new Kind({ ...template.options, ...overrides });
}
