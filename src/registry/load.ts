import { HyperboxesError, show } from "../core/errors";
import { checkOptions, isRecord } from "../core/options";
import { Estimator } from "../estimator/estimator";
import { corrupt } from "../file/container";
import { readModel } from "../fitted/model-file";
import { type LoadOptions, loadValidators } from "../models/selection/fitted/load-options";
import { Selector } from "../models/selection/fitted/selector";
import { ESTIMATORS } from "./catalog";

export type Model = InstanceType<(typeof ESTIMATORS)[keyof typeof ESTIMATORS]>;

function construct(kind: string, options: object): Model {
  if (!Object.hasOwn(ESTIMATORS, kind)) {
    throw new HyperboxesError(
      `The model file holds a ${show(kind)}; this release has ${Object.keys(ESTIMATORS).join(", ")}. Upgrade hyperboxes`,
    );
  }
  try {
    return new ESTIMATORS[kind as keyof typeof ESTIMATORS](options);
  } catch (error) {
    throw error instanceof HyperboxesError ? corrupt(error.message) : error;
  }
}

/** Files of format 1 may hold options that had no effect, which a constructor refuses. */
function withoutIdleOptions(kind: string, options: Record<string, unknown>): object {
  const isDefault = kind === "RandomHyperboxes" && options.preset !== "paper";
  if (!isDefault && options.level !== "model") return options;
  const { gamma, learner } = options;
  return {
    ...options,
    gamma: isDefault && typeof gamma === "number" && gamma !== 1 ? undefined : gamma,
    learner: isRecord(learner)
      ? Object.fromEntries(Object.entries(learner).filter(([name]) => name !== "tieRule"))
      : learner,
  };
}

/** Opens what `save` returned, as the kind of model that was saved. */
export function load(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Model {
  const { backend, pool } = checkOptions("load", options, loadValidators);
  const { kind, fitted, options: stored } = readModel(bytes, pool);
  const storedPool = fitted.scorer instanceof Selector ? fitted.scorer.setting.pool.store() : null;
  if (pool && storedPool?.kind !== "outside")
    throw new HyperboxesError("load: option pool has no effect; this model has no outside pool");
  const ownPool = storedPool?.file instanceof Uint8Array ? load(storedPool.file, { backend }) : pool;
  const model = construct(kind, {
    ...withoutIdleOptions(kind, stored),
    backend,
    ...(ownPool && { pool: ownPool }),
  });
  Estimator.restore(model, fitted);
  return model;
}
