import { HyperboxesError, optionError, show } from "../core/errors";
import { checkOptions, isRecord } from "../core/options";
import { demand } from "../file/checks";
import { corrupt } from "../file/container";
import { type LoadOptions, loadValidators } from "../fitted/load-options";
import { type ModelFile, openFile } from "../fitted/model-file";
import { estimatorNamed, type Model } from "./catalog";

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

function construct({ kind, options }: ModelFile, given: object): Model {
  const Kind = estimatorNamed(kind);
  if (!Kind) {
    throw new HyperboxesError(
      `The model file holds a ${show(kind)}, which this release does not have. Upgrade hyperboxes`,
      { code: "newer-file" },
    );
  }
  try {
    return new Kind({ ...withoutIdleOptions(kind, options), ...given });
  } catch (error) {
    throw error instanceof HyperboxesError ? corrupt(error.message) : error;
  }
}

/** The option `pool` of a selection model: the given members, or the ensemble whose file lies within its own. */
function poolOptionOf({ scorer, outside }: ModelFile, backend: LoadOptions["backend"]): object {
  const stored = isRecord(scorer.pool) ? scorer.pool : {};
  if (outside && stored.kind !== "outside")
    throw optionError("load: option pool has no effect; this model has no outside pool");
  if (!(stored.file instanceof Uint8Array)) return outside ? { pool: outside } : {};
  const inner = openFile(stored.file);
  demand(!("pool" in inner.scorer), "pool");
  return { pool: construct(inner, { backend }).restore(inner) };
}

/** Opens what `save` returned, as the kind of model that was saved. */
export function load(source: Uint8Array | ArrayBuffer, options: LoadOptions = {}): Model {
  const { backend, pool } = checkOptions("load", options, loadValidators);
  const file = openFile(source, pool);
  return construct(file, { backend, ...poolOptionOf(file, backend) }).restore(file);
}
