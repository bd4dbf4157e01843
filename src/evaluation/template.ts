import { HyperboxesError, show } from "../errors";
import type { Estimator } from "../model/estimator";
import { isRecord } from "../options";

export function checkTemplate(owner: string, template: unknown): void {
  if (isRecord(template) && typeof template.fit === "function" && isRecord(template.options)) return;
  throw new HyperboxesError(
    `${owner}: the estimator is ${show(template)}; expected a constructed one, such as new RandomHyperboxes()`,
  );
}

/** An unfitted estimator of the template's class, with its options and then `overrides`. */
export function freshEstimator<Model extends Estimator>(template: Model, overrides: object): Model {
  const Kind = template.constructor as new (options: object) => Model;
  return new Kind({ ...template.options, ...overrides });
}
