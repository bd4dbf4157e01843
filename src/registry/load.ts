import { HyperboxesError, optionError, show } from "../core/errors";
import { checkOptions, isRecord } from "../core/options";
import type { Labels } from "../data/inputs";
import type { Label } from "../data/labels";
import type { FitOptions } from "../estimator/options";
import { demand } from "../file/checks";
import { corrupt } from "../file/container";
import { type LoadOptions, loadValidators } from "../fitted/load-options";
import { type ModelFile, openFile } from "../fitted/model-file";
import type { Labelled, RowLike, RowsLike } from "../fitted/typed";
import type { ContributionOptions, Contributions } from "../inspect/explain/contributions";
import type { ExplainOptions } from "../inspect/explain/explain";
import type { Explanation } from "../inspect/explain/explanation";
import type { BlendExplanation } from "../models/blend/explain";
import type { SelectionExplanation } from "../models/selection/explain";
import type { PoolAnswers } from "../models/selection/fitted/outside-pool";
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

/** What every kind of model but `DynamicSelection` can do. */
interface Abilities<R, L extends Label | null> {
  /** Why a row gets its answer. Each kind of model adds its own details to `label` and `text`. */
  explain(
    row: RowLike<R>,
    options?: ExplainOptions | PoolAnswers,
  ): Explanation | BlendExplanation | SelectionExplanation;
  /** Reason codes in bulk: what each column of X adds to each row's score for one class. */
  contributions(X: RowsLike<R>, options?: ContributionOptions): Contributions;
  /** Learns further rows, keeping what it knows. */
  partialFit(X: RowsLike<R>, y: Labels<L> | string, options?: FitOptions & PoolAnswers): LoadedModel<R, L>;
}

/** A model from a file, for records of type `R` and labels of type `L`. */
export type LoadedModel<R = unknown, L extends Label | null = Label> = Labelled<L, PoolAnswers, R> &
  Abilities<R, L> &
  Model;

/** Opens what `save` returned, as the kind of model that was saved. Nothing checks the file against `R` and `L`. */
export function load<R = unknown, L extends Label | null = Label>(
  source: Uint8Array | ArrayBuffer,
  options: LoadOptions = {},
): LoadedModel<R, L> {
  const { backend, pool } = checkOptions("load", options, loadValidators);
  const file = openFile(source, pool);
  return construct(file, { backend, ...poolOptionOf(file, backend) }).restore(file) as LoadedModel<R, L>;
}
