// Every single learner, by the name under which an ensemble takes it.

import type { TrainingSet } from "../data/training-set";
import { type Boxes, type Reading, SIMILARITIES, type Similarity } from "../kernel/contract";
import { MAX_COORDINATE } from "../limits";
import {
  checkOptions,
  integerIn,
  isRecord,
  numberIn,
  oneOf,
  positiveUpTo,
  type Rule,
  type Rules,
} from "../options";
import type { Task } from "../steps";
import { learnAgglo2, learnAggloSm } from "./agglomerative-rules";
import { type Course, courseOf, withBoxesAsSamples } from "./course";
import { learnIol } from "./iol-rule";
import { learnOnline } from "./online-rule";
import { learnEfmnn, learnFmnn, learnRfmnn } from "./simpson-rules";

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
  /** Default `"middle-max"`. */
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

export type Settings = TieSettings & PassSettings & MergeSettings & NeighbourSettings & FirstPassSettings;

export interface Learner {
  /** Its options, beside `theta` and `gamma`. */
  readonly rules: Partial<Rules<Settings>>;
  readonly reading: Reading;
  /** Whether its published form counts the samples of a box. */
  readonly keepsCounts: boolean;
  learn(course: Course, theta: number, settings: Settings): Boxes;
}

export const thetaRule = positiveUpTo(MAX_COORDINATE);
export const mergeRules: Rules<MergeSettings> = {
  similarity: oneOf(...SIMILARITIES),
  minSimilarity: numberIn(0, 1),
};
const tieRule = oneOf("count", "manhattan");
const byCount = { isSummed: false, tieRule: "count" } as const;
const byCentre = { isSummed: false, tieRule: "manhattan" } as const;
const simpson = { rules: {}, reading: { isSummed: true, tieRule: "manhattan" }, keepsCounts: false } as const;
const agglomerative = { rules: { tieRule, ...mergeRules }, reading: byCount, keepsCounts: true };

export const LEARNERS = {
  "iol-gfmm": { rules: { tieRule }, reading: byCount, keepsCounts: true, learn: learnIol },
  "online-gfmm": {
    rules: { tieRule, minTheta: numberIn(1e-6, MAX_COORDINATE), thetaDecay: positiveUpTo(0.99) },
    reading: byCentre,
    keepsCounts: false,
    learn: (course, theta, { minTheta, thetaDecay }) => learnOnline(course, theta, minTheta, thetaDecay),
  },
  fmnn: { ...simpson, learn: learnFmnn },
  efmnn: { ...simpson, learn: (course, theta) => learnEfmnn(course, theta, 1) },
  knefmnn: {
    ...simpson,
    rules: { k: integerIn(1, 10_000) },
    learn: (course, theta, { k = 5 }) => learnEfmnn(course, theta, k),
  },
  rfmnn: { ...simpson, reading: { isSummed: true, tieRule: "corners" }, learn: learnRfmnn },
  "agglo-2": {
    ...agglomerative,
    learn: (course, theta, settings) => learnAgglo2(course, { ...settings, theta }),
  },
  "agglo-sm": {
    ...agglomerative,
    learn: (course, theta, settings) => learnAggloSm(course, { ...settings, theta }),
  },
  "online-agglo-2": {
    rules: { tieRule, firstTheta: thetaRule, ...mergeRules },
    reading: byCentre,
    keepsCounts: true,
    learn(course, theta, { firstTheta = 0.05, ...settings }) {
      const small = learnOnline({ ...course, start: null }, firstTheta);
      return learnAgglo2(withBoxesAsSamples(course, [small], false), { ...settings, theta });
    },
  },
} satisfies Record<string, Learner>;

export type LearnerName = keyof typeof LEARNERS;
/** A learner's name, alone or with its options. */
export type LearnerChoice = LearnerName | ({ readonly name: LearnerName } & Settings);

/** A learner with its options filled in. */
export interface Method {
  readonly reading: Reading;
  readonly keepsCounts: boolean;
  learn(course: Course, theta: number): Boxes;
}

export function methodOf(choice: LearnerChoice = "iol-gfmm"): Method {
  const settings = typeof choice === "string" ? { name: choice } : choice;
  const { reading, keepsCounts, learn }: Learner = LEARNERS[settings.name];
  const chosen: Settings = settings;
  return {
    reading: { ...reading, tieRule: chosen.tieRule ?? reading.tieRule },
    keepsCounts,
    learn: (course, theta) => learn(course, theta, chosen),
  };
}

const nameRule = oneOf(...Object.keys(LEARNERS));

export const learnerRule: Rule = {
  accepts: `${nameRule.accepts}, or an object with such a name and the learner's options`,
  test(choice) {
    if (!isRecord(choice)) return nameRule.test(choice);
    if (!nameRule.test(choice.name)) return false;
    checkOptions<object>(`learner ${choice.name}`, choice, {
      name: nameRule,
      ...LEARNERS[choice.name as LearnerName].rules,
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
  readonly space: Course["space"];
  readonly rows: Int32Array;
  readonly start: Boxes | null;
}

export const learnerTask: Task<LearnerContext, LearnerJob, Boxes> = {
  name: "learn",
  run: (kernel, { set, learner, theta }, { space, rows, start }) =>
    start && rows.length === 0
      ? start
      : methodOf(learner).learn(courseOf(kernel, set, space, rows, start), theta),
};
