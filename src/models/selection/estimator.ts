import { pick, sequence } from "../../core/arrays";
import { HyperboxesError, show } from "../../core/errors";
import { MAX_ESTIMATORS } from "../../core/limits";
import { integerIn, isList, seedValidator, type Validators } from "../../core/options";
import { Random } from "../../core/random";
import { mediansOf } from "../../data/fills";
import { type Label, readLabels, rowsByClass } from "../../data/labels";
import { drawRows } from "../../data/sampling";
import type { Rows } from "../../data/table";
import { featureColumns, type TrainingSet } from "../../data/training-set";
import { Estimator, type EstimatorOptions, estimatorValidators } from "../../estimator/estimator";
import type { Source } from "../../fitted/scorer";
import { pickSamples } from "../../kernel/contract/samples";
import { axesFor } from "../../learning/axes";
import type { Steps } from "../../workers/steps";
import { RandomHyperboxes } from "../random-hyperboxes/estimator";
import {
  answerValidators,
  membersValidator,
  ObjectPool,
  type PoolAnswers,
  type PoolMember,
  PrecomputedPool,
} from "./fitted/outside-pool";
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

/** Why a row got its answer. The lists have one entry for each member of the pool. */
export interface Selection {
  readonly label: Label;
  /** Null for a label that is not one of the model's classes, which counts as an abstention. */
  readonly votes: (Label | null)[];
  readonly competence: number[];
  readonly selected: boolean[];
  /** The answer is the class with the most weight behind it; the first such class if several tie. */
  readonly weights: number[];
}

/** A model that answers each row with the members of a pool that are competent there. */
export abstract class SelectionEstimator<
  Options extends SelectionOptions,
  Core extends Selector,
> extends Estimator<Options, Core, PoolAnswers> {
  constructor(kind: string, options: Options, validators: Validators<Options>) {
    super(kind, options, validators);
    if (this.options.pool && this.options.estimators) {
      throw new HyperboxesError(`${kind}: option estimators has no effect beside pool; give only one`);
    }
  }

  get poolSize(): number {
    return this.fitted.scorer.setting.pool.size;
  }

  /** For each row, every member's vote, competence and weight. */
  select(X: Rows, answers?: PoolAnswers): Selection[] {
    const { scorer, classes } = this.fitted;
    const size = this.poolSize;
    const selections: Selection[] = [];
    this.forEachBlock(X, answers, (block) => {
      const { competence, weights } = scorer.weighMembers(this.kernel, block);
      for (const [row, label] of scorer.classify(this.kernel, block).entries()) {
        const own = (values: Float32Array | Int32Array) =>
          Array.from(values.subarray(row * size, (row + 1) * size));
        const votes = own(block.votes).map((vote) => classes[vote] ?? null);
        const selected = own(weights).map((weight) => weight > 0);
        selections.push({
          label: classes[label],
          votes,
          competence: own(competence),
          selected,
          weights: own(weights),
        });
      }
    });
    return selections;
  }

  /** The Oracle, which no selection can beat: the true label if any member gives it, else member 0's. */
  oracle(X: Rows, y: ArrayLike<Label>, answers?: PoolAnswers): (Label | null)[] {
    const { classes } = this.fitted;
    const size = this.poolSize;
    const truth = readLabels(y, this.read(X).rows, classes[0]);
    const labels: (Label | null)[] = [];
    this.forEachBlock(X, answers, ({ rows, votes }, start) => {
      for (let row = 0; row < rows; row++) {
        const own = votes.subarray(row * size, (row + 1) * size);
        labels.push(
          own.some((vote) => classes[vote] === truth[start + row])
            ? truth[start + row]
            : (classes[own[0]] ?? null),
        );
      }
    });
    return labels;
  }

  protected override get callValidators(): Partial<Validators<PoolAnswers>> {
    return this.options.pool === "precomputed" ? answerValidators : {};
  }

  protected ownsPool({ setting }: Selector): boolean {
    return setting.pool instanceof PrecomputedPool === (this.options.pool === "precomputed");
  }

  protected override storedOptions(): object {
    return {
      ...super.storedOptions(),
      pool: this.options.pool === "precomputed" ? "precomputed" : undefined,
    };
  }

  protected *train(set: TrainingSet, source: Source): Steps<Core> {
    const all = sequence(set.samples.rows);
    const y = Array.from(set.labels, (label) => set.classes[label]);
    const split = this.options.pool ? null : splitForPool(set, this.options.seed ?? 0);
    if (split) this.checkRoom(split.dsel.length, this.options.estimators ?? POOL_SIZE, set.classCount);
    const { gamma: _, ...axes } = axesFor(set, featureColumns(set.columns), split?.pool ?? all, 1, true);
    const space = { ...axes, fills: mediansOf(set.samples) };
    const pool = split ? yield* this.trainPool(set, space, split.pool) : this.givenPool(source);
    const stranger = pool.classes.find((label) => typeof label !== typeof y[0]);
    if (stranger !== undefined) {
      throw new HyperboxesError(
        `The pool has the class ${show(stranger)}; expected a ${typeof y[0]}, like y`,
      );
    }
    return yield* this.learnDsel(
      { space, pool, classes: pool.classes },
      { source, samples: set.samples, y, rows: split?.dsel ?? all },
    );
  }

  /** Throws if DSEL is too large to keep, so that no pool is trained in vain. */
  protected checkRoom(_dselRows: number, _members: number, _classCount: number): void {}

  protected abstract learnDsel(setting: Setting, dsel: DselRows): Steps<Core>;

  private *trainPool(set: TrainingSet, space: Space, rows: Int32Array): Steps<Pool> {
    const { estimators = POOL_SIZE, seed = 0 } = this.options;
    const poolRows = poolRowsOf(
      pointsIn(space, pickSamples(set.samples, rows)),
      pick(set.labels, rows),
      set.classCount,
    );
    return new PerceptronPool(yield* trainPerceptrons(poolRows, estimators, seed, 0.5), set.classes);
  }

  protected givenPool({ given }: Source): Pool {
    const { pool } = this.options;
    if (pool instanceof RandomHyperboxes) return new EnsemblePool(Estimator.fittedOf(pool), pool.save());
    if (Array.isArray(pool)) return new ObjectPool([...pool]);
    const first = (given as PoolAnswers).predictions?.[0];
    if (isList(first) && first.length > 0 && first.length <= MAX_ESTIMATORS)
      return new PrecomputedPool(first.length);
    throw new HyperboxesError(
      `A precomputed pool needs fit(X, y, { predictions }), with 1 to ${MAX_ESTIMATORS} labels for each row; row 0 is ${show(first)}`,
    );
  }
}

/** A stratified split. A class of one row serves both parts. */
function splitForPool(
  { labels, classCount }: TrainingSet,
  seed: number,
): { pool: Int32Array; dsel: Int32Array } {
  const groups = rowsByClass(labels, classCount);
  const share = Math.min(POOL_SHARE, MOST_POOL_ROWS / labels.length);
  const quotas = groups.map(({ length }) =>
    Math.round(Math.max(share * length, Math.min(POOL_SHARE * length, 10))),
  );
  const pool = drawRows(new Random(seed, -1), groups, quotas);
  const taken = new Set(pool);
  return {
    pool,
    dsel: sequence(labels.length).filter((row) => !taken.has(row) || groups[labels[row]].length === 1),
  };
}
