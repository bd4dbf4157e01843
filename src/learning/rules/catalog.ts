// Every single learner, by the name under which an ensemble takes it.

import { MAX_COORDINATE } from "../../core/limits";
import {
  checkOptions,
  integerIn,
  isRecord,
  numberIn,
  oneOf,
  positiveUpTo,
  type Validator,
  type Validators,
} from "../../core/options";
import type { TrainingSet } from "../../data/training-set";
import type { Boxes, Membership } from "../../kernel/contract/prediction";
import { SIMILARITIES, type Similarity } from "../../kernel/contract/training";
import type { Task } from "../../workers/steps";
import { learnAgglo2, learnAggloSm } from "./agglomerative";
import { learnIol } from "./iol";
import { type LearnerInput, learnRows, withBoxesAsSamples } from "./learner-input";
import { learnOnline } from "./online";
import { learnEfmnn, learnFmnn, learnRfmnn } from "./simpson";

export interface TieSettings {
  /** How equally near boxes are told apart: by the rows that they hold, or by the distance to their centres. */
  readonly tieRule?: "count" | "manhattan";
}

export interface PassSettings {
  /** Below `theta`, it allows further passes with ever smaller boxes, until the training rows are all right. */
  readonly minTheta?: number;
  /** The factor on θ between passes. Default 0.9. */
  readonly thetaDecay?: number;
}

export interface MergeSettings {
  /** How the similarity of two boxes is measured. Default `"middle-max"`. */
  readonly similarity?: Similarity;
  /** Boxes less similar than this never merge. Default 0.5. */
  readonly minSimilarity?: number;
}

export interface NeighbourSettings {
  /** How many of the nearest boxes are tried for growth. Default 5. */
  readonly k?: number;
}

export interface FirstPassSettings {
  /** The θ of the online pass. Default 0.05. */
  readonly firstTheta?: number;
}

export type LearnerSettings = TieSettings &
  PassSettings &
  MergeSettings &
  NeighbourSettings &
  FirstPassSettings;

export interface Learner {
  /** Its options, beside `theta` and `gamma`. */
  readonly validators: Partial<Validators<LearnerSettings>>;
  readonly membership: Membership;
  /** Whether its published form counts the samples of a box. */
  readonly keepsCounts: boolean;
  learn(input: LearnerInput, theta: number, settings: LearnerSettings): Boxes;
}

export const thetaValidator = positiveUpTo(MAX_COORDINATE);
export const mergeValidators: Validators<MergeSettings> = {
  similarity: oneOf(...SIMILARITIES),
  minSimilarity: numberIn(0, 1),
};
const tieRule = oneOf("count", "manhattan");
const byCount = { isSimpson: false, tieRule: "count" } as const;
const byCentre = { isSimpson: false, tieRule: "manhattan" } as const;
const simpson = {
  validators: {},
  membership: { isSimpson: true, tieRule: "manhattan" },
  keepsCounts: false,
} as const;
const agglomerative = { validators: { tieRule, ...mergeValidators }, membership: byCount, keepsCounts: true };

export const LEARNERS = {
  "iol-gfmm": { validators: { tieRule }, membership: byCount, keepsCounts: true, learn: learnIol },
  "online-gfmm": {
    validators: { tieRule, minTheta: numberIn(1e-6, MAX_COORDINATE), thetaDecay: positiveUpTo(0.99) },
    membership: byCentre,
    keepsCounts: false,
    learn: (input, theta, { minTheta, thetaDecay }) => learnOnline(input, theta, minTheta, thetaDecay),
  },
  fmnn: { ...simpson, learn: learnFmnn },
  efmnn: { ...simpson, learn: (input, theta) => learnEfmnn(input, theta, 1) },
  knefmnn: {
    ...simpson,
    validators: { k: integerIn(1, 10_000) },
    learn: (input, theta, { k = 5 }) => learnEfmnn(input, theta, k),
  },
  rfmnn: { ...simpson, membership: { isSimpson: true, tieRule: "corners" }, learn: learnRfmnn },
  "agglo-2": {
    ...agglomerative,
    learn: (input, theta, settings) => learnAgglo2(input, { ...settings, theta }),
  },
  "agglo-sm": {
    ...agglomerative,
    learn: (input, theta, settings) => learnAggloSm(input, { ...settings, theta }),
  },
  "online-agglo-2": {
    validators: { tieRule, firstTheta: thetaValidator, ...mergeValidators },
    membership: byCentre,
    keepsCounts: true,
    learn(input, theta, { firstTheta = 0.05, ...settings }) {
      const small = learnOnline({ ...input, start: null }, firstTheta);
      return learnAgglo2(withBoxesAsSamples(input, [small], false), { ...settings, theta });
    },
  },
} satisfies Record<string, Learner>;

/** The name of a published learner, as an ensemble's option `learner` takes it. */
export type LearnerName = keyof typeof LEARNERS;
/** A learner's name, alone or with its options. */
export type LearnerChoice =
  | LearnerName
  | ({
      /** Which learner it is. */
      readonly name: LearnerName;
    } & LearnerSettings);

/** A learner with its options filled in. */
export interface ConfiguredLearner {
  readonly membership: Membership;
  readonly keepsCounts: boolean;
  learn(input: LearnerInput, theta: number): Boxes;
}

export function learnerOf(choice: LearnerChoice = "iol-gfmm"): ConfiguredLearner {
  const settings = typeof choice === "string" ? { name: choice } : choice;
  const { membership, keepsCounts, learn }: Learner = LEARNERS[settings.name];
  const chosen: LearnerSettings = settings;
  return {
    membership: { ...membership, tieRule: chosen.tieRule ?? membership.tieRule },
    keepsCounts,
    learn: (input, theta) => learn(input, theta, chosen),
  };
}

const nameValidator = oneOf(...Object.keys(LEARNERS));

export const learnerValidator: Validator = {
  accepts: `${nameValidator.accepts}, or an object with such a name and the learner's options`,
  test(choice) {
    if (!isRecord(choice)) return nameValidator.test(choice);
    if (!nameValidator.test(choice.name)) return false;
    checkOptions<object>(`learner ${choice.name}`, choice, {
      name: nameValidator,
      ...LEARNERS[choice.name as LearnerName].validators,
    });
    return true;
  },
};

export interface LearnerContext {
  readonly set: TrainingSet;
  readonly learner: LearnerChoice | undefined;
  readonly theta: number;
}

export interface LearnerJob {
  readonly space: LearnerInput["space"];
  readonly rows: Int32Array;
  readonly start: Boxes | null;
}

export const learnerTask: Task<LearnerContext, LearnerJob, Boxes> = {
  name: "learn",
  run: (kernel, { set, learner, theta }, { space, rows, start }) =>
    start && rows.length === 0
      ? start
      : learnRows({ kernel, set, space, start }, rows, (input) => learnerOf(learner).learn(input, theta)),
};
