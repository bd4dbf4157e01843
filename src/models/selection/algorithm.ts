// What all selection methods share in training: the pool, the space, and the rows that serve as DSEL.

import { pick, sequence } from "../../core/arrays";
import { HyperboxesError, optionError, show } from "../../core/errors";
import { MAX_ESTIMATORS } from "../../core/limits";
import { integerIn, isList, seedValidator, type Validators } from "../../core/options";
import { Random } from "../../core/random";
import { mediansOf } from "../../data/fills";
import { rowsByClass } from "../../data/labels";
import { drawRows, quotasOf } from "../../data/sampling";
import { type TrainingSet, usableColumns } from "../../data/training-set";
import { type Algorithm, USUAL_TRAINING } from "../../estimator/algorithm";
import { type EstimatorOptions, estimatorValidators } from "../../estimator/options";
import { membersValidator, type PoolMember } from "../../fitted/load-options";
import { pickSamples } from "../../kernel/contract/samples";
import type { TrainingKernel } from "../../kernel/contract/training";
import { axesFor } from "../../learning/axes";
import type { Steps } from "../../workers/steps";
import { RandomHyperboxes } from "../random-hyperboxes/estimator";
import { answerValidators, ObjectPool, type PoolAnswers, PrecomputedPool } from "./fitted/outside-pool";
import { EnsemblePool, PerceptronPool, type Pool } from "./fitted/pool";
import type { Selector, Setting } from "./fitted/selector";
import { pointsIn, type Space } from "./fitted/space";
import type { DselRows } from "./scan-dsel";
import { poolRowsOf, trainPerceptrons } from "./train-perceptrons";

const POOL_SIZE = 100;
/** As in the paper, the pool trains on twice as many rows as DSEL has. Linear members gain nothing from more than the cap. */
const POOL_SHARE = 2 / 3;
const MOST_POOL_ROWS = 3000;

export interface SelectionOptions extends EstimatorOptions {
  /** The classifiers to select among. By default, bagged perceptrons are trained on part of the rows. */
  readonly pool?: RandomHyperboxes | readonly PoolMember[] | "precomputed";
  /** The size of the built-in pool. Default 100. */
  readonly estimators?: number;
  /** For the built-in pool. Default 0. */
  readonly seed?: number;
}

export const selectionValidators: Validators<SelectionOptions> = {
  pool: {
    accepts: `a fitted RandomHyperboxes, ${membersValidator.accepts}, or "precomputed"`,
    test: (pool) => pool === "precomputed" || pool instanceof RandomHyperboxes || membersValidator.test(pool),
    isHeldAsGiven: true,
  },
  estimators: integerIn(1, MAX_ESTIMATORS),
  seed: seedValidator,
  ...estimatorValidators,
};

/** What one selection method adds. */
export interface DselMethod<Core extends Selector> extends Pick<Algorithm<Core>, "read" | "write"> {
  readonly poolOf?: PoolMaker;
  /** Throws if DSEL is too large to keep, so that no pool is trained in vain. */
  checkRoom?(dselRows: number, members: number, classCount: number): void;
  learnDsel(kernel: TrainingKernel, setting: Setting, dsel: DselRows): Steps<Core>;
}

/** A stratified split. A class of one row serves both parts. */
function splitForPool(
  { labels, classCount }: TrainingSet,
  seed: number,
): { pool: Int32Array; dsel: Int32Array } {
  const groups = rowsByClass(labels, classCount);
  const share = Math.min(POOL_SHARE, MOST_POOL_ROWS / labels.length);
  const quotas = quotasOf(groups, (size) => Math.max(share * size, Math.min(POOL_SHARE * size, 10)));
  const pool = drawRows(new Random(seed, -1), groups, quotas);
  const taken = new Set(pool);
  return {
    pool,
    dsel: sequence(labels.length).filter((row) => !taken.has(row) || groups[labels[row]].length === 1),
  };
}

function* trainPool(
  set: TrainingSet,
  space: Space,
  rows: Int32Array,
  options: SelectionOptions,
): Steps<Pool> {
  const { estimators = POOL_SIZE, seed = 0 } = options;
  const poolRows = poolRowsOf(
    pointsIn(space, pickSamples(set.samples, rows)),
    pick(set.labels, rows),
    set.classCount,
  );
  return new PerceptronPool(yield* trainPerceptrons(poolRows, estimators, seed, 0.5), set.classes);
}

/** Makes the pool that the option `pool` stands for. */
export type PoolMaker = (options: SelectionOptions, answers: PoolAnswers) => Pool;

function givenPool({ pool }: SelectionOptions, { predictions }: PoolAnswers): Pool {
  if (pool instanceof RandomHyperboxes) return new EnsemblePool(pool.save());
  if (Array.isArray(pool)) return new ObjectPool([...pool]);
  const first = predictions?.[0];
  if (isList(first) && first.length > 0 && first.length <= MAX_ESTIMATORS)
    return new PrecomputedPool(first.length);
  throw optionError(
    `A precomputed pool needs fit(X, y, { predictions }), with 1 to ${MAX_ESTIMATORS} labels for each row; row 0 is ${show(first)}`,
  );
}

export function selectionAlgorithm<Core extends Selector>(
  kind: string,
  options: SelectionOptions,
  method: DselMethod<Core>,
): Algorithm<Core> {
  if (options.pool && options.estimators)
    throw optionError(`${kind}: option estimators has no effect beside pool; give only one`);
  return {
    ...USUAL_TRAINING,
    fitValidators: options.pool === "precomputed" ? answerValidators : {},
    *train(set, { kernel, source }) {
      const all = sequence(set.samples.rows);
      const y = Array.from(set.labels, (label) => set.classes[label]);
      const split = options.pool ? null : splitForPool(set, options.seed ?? 0);
      if (split) method.checkRoom?.(split.dsel.length, options.estimators ?? POOL_SIZE, set.classCount);
      const { gamma: _, ...axes } = axesFor(
        set,
        usableColumns(set.columns, "constant"),
        split?.pool ?? all,
        1,
        true,
      );
      const space = { ...axes, fills: mediansOf(set.samples) };
      const pool = split
        ? yield* trainPool(set, space, split.pool, options)
        : (method.poolOf ?? givenPool)(options, source.given);
      const stranger = pool.classes.find((label) => typeof label !== typeof y[0]);
      if (stranger !== undefined)
        throw new HyperboxesError(
          `The pool has the class ${show(stranger)}; expected a ${typeof y[0]}, like y`,
        );
      const dsel = { source, samples: set.samples, y, rows: split?.dsel ?? all };
      return yield* method.learnDsel(kernel, { space, pool, classes: pool.classes }, dsel);
    },
    // The pool may vote for classes that y did not hold.
    withTrainedClasses: (fitted) => ({ ...fitted, classes: fitted.scorer.setting.classes }),
    read: method.read,
    write: method.write,
  };
}
