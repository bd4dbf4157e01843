import { RandomHyperboxes } from "./ensemble/random-hyperboxes";
import { HyperboxesError, show } from "./errors";
import { corrupt } from "./file/container";
import { readModel } from "./file/read";
import { IolGfmm } from "./learners/iol-gfmm";
import { Estimator, type EstimatorOptions, estimatorRules } from "./model/estimator";
import { checkOptions } from "./options";

const ESTIMATORS = { IolGfmm, RandomHyperboxes };

export type Model = InstanceType<(typeof ESTIMATORS)[keyof typeof ESTIMATORS]>;
export type LoadOptions = Pick<EstimatorOptions, "backend">;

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

/** Opens what `save` returned, as the kind of model that was saved. */
export function load(bytes: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Model {
  const { backend } = checkOptions<LoadOptions>("load", options, { backend: estimatorRules.backend });
  const stored = readModel(bytes);
  const model = construct(stored.kind, { ...stored.options, backend });
  Estimator.restore(model, stored.fitted);
  return model;
}
