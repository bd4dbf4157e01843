// The default ensemble: many cheap candidates are scored out of bag, and the best are kept and weighted.
// docs/default-model.md describes each step.

import { sequence, sum } from "../../core/arrays";
import { optionError } from "../../core/errors";
import { weightedClassSizes } from "../../data/row-weights";
import type { TrainingSet } from "../../data/training-set";
import type { TrainingKernel } from "../../kernel/contract/training";
import { classWeightsOf } from "../../learning/class-weights";
import { drawValidationRows, recordOf } from "../../learning/out-of-bag";
import type { Steps } from "../../workers/steps";
import { mostBoxesOf, type SearchContext, scoresOf, trainCandidates } from "./candidate";
import { fitCoefficients } from "./coefficients";
import { toGrid } from "./fitted/grid";
import { type WeightedVote, weightedVote } from "./fitted/weighted-vote";
import { learnGrid } from "./learn-grid";
import { observationsOf } from "./observations";
import type { WeightedOptions } from "./options";
import { prefilter } from "./prefilter";
import { tryCandidates } from "./search";
import {
  CANDIDATES_PER_MEMBER,
  FULL_ROWS,
  LEAST_CANDIDATES,
  MEMBERS,
  MEMBERS_ON_MANY_ROWS,
  PRICE_OF_MILLION_BOUNDS,
  PROXY_ROWS,
  VALIDATION_ROWS,
} from "./settings";
import {
  type CrossFit,
  fitAndEstimate,
  heaviest,
  narrowCoefficients,
  quantise,
  stackingOf,
} from "./stacking";

/** A tight budget goes further on fewer members. Each needs a box for every class. */
function memberCountFor(
  { estimators, maxBoxes = Infinity }: WeightedOptions,
  classCount: number,
  rowCount: number,
): number {
  const usual = rowCount > PROXY_ROWS[0] ? MEMBERS_ON_MANY_ROWS : MEMBERS;
  const affordable = Math.floor(maxBoxes / classCount);
  const count =
    estimators ??
    Math.max(1, Math.min(usual, Math.floor(affordable / 8), Math.round(Math.sqrt(maxBoxes) / 3)));
  if (count <= affordable) return count;
  throw optionError(
    `Option maxBoxes is ${maxBoxes}; expected at least ${count * classCount}, one for each class in each member`,
  );
}

export interface TrainedDefault {
  readonly scorer: WeightedVote;
  readonly crossFit: CrossFit;
}

export function* trainDefault(
  kernel: TrainingKernel,
  given: TrainingSet,
  options: WeightedOptions,
  willContinue: boolean,
  givenCandidates?: number,
): Steps<TrainedDefault> {
  const { seed = 0, gamma = 1, scale = true } = options;
  const { groups, rowWeights, chances } = observationsOf(given);
  yield;
  const rowCount = sum(groups.map(({ length }) => length));
  const proxyRows = Math.max(PROXY_ROWS[0], Math.min(PROXY_ROWS[1], Math.round(rowCount / 8)));
  const classWeights = classWeightsOf(
    options.classWeight,
    given.classes,
    weightedClassSizes(given),
    willContinue,
  );
  const memberCount = memberCountFor(options, given.classCount, rowCount);
  const validation = drawValidationRows(
    { ...given, rowWeights },
    Math.max(VALIDATION_ROWS, proxyRows),
    seed,
    groups,
  );
  yield;
  const grid = learnGrid(given, validation, gamma, scale);
  yield;
  const set = { ...given, rowWeights: null, samples: toGrid(grid, given.samples) };
  yield;
  const mostBoxes = mostBoxesOf(options, memberCount);
  const context: SearchContext = {
    set,
    groups,
    chances,
    options,
    memberCount,
    validationRows: validation.rows,
  };
  const growth = Math.max(1, Math.min(rowCount, options.sampleRate ? Infinity : FULL_ROWS) / proxyRows);

  const candidateCount =
    givenCandidates ??
    LEAST_CANDIDATES + Math.round(CANDIDATES_PER_MEMBER * Math.max(0, memberCount - MEMBERS_ON_MANY_ROWS));
  const budget = { mostRows: proxyRows, isProxy: growth > 1 && mostBoxes === Infinity };
  const tried = yield* tryCandidates(kernel, context, validation, candidateCount, budget, 4 / (3.5 + growth));
  const candidates = yield* prefilter(tried, memberCount, validation, classWeights);
  const isRough = growth > 1;
  const ofAll = yield* stackingOf(kernel, scoresOf(candidates), validation, classWeights, { isRough });
  const prices = Float64Array.from(
    candidates,
    ({ boxCount, candidate }) =>
      (PRICE_OF_MILLION_BOUNDS * growth * (boxCount * candidate.features.length)) / 1e6,
  );
  const ranking = yield* fitCoefficients(ofAll, { prices });
  const kept = heaviest(ranking, memberCount);

  const members = kept.map((at) => candidates[at]);
  // Rows that would only make boxes beyond the budget are not worth learning.
  const factors = members.map(({ boxCount }) => Math.min(growth, mostBoxes / boxCount));
  const growing = [...sequence(memberCount)].filter((member) => factors[member] > 1);
  const jobs = growing.map((member) => ({
    candidate: members[member].candidate,
    mostRows: Math.round(proxyRows * factors[member]),
  }));
  for (const grown of yield* trainCandidates(context, jobs, 0.95))
    members[members.findIndex(({ candidate }) => candidate.stream === grown.candidate.stream)] = grown;
  const start = narrowCoefficients(ranking, kept);
  const final = yield* stackingOf(kernel, scoresOf(members), validation, classWeights, { start });
  // On a small table the choice of members flatters them too, so the estimate starts from all candidates.
  const { coefficients, crossFit, outOfBag } = yield* fitAndEstimate(final, growth > 1 ? final : ofAll);
  // Members that give the most weight for their size go first, since a settled row skips the last ones.
  const worth = (member: number) => coefficients.weights[member] / members[member].boxes.lower.length;
  const order = [...sequence(memberCount)].sort((a, b) => worth(b) - worth(a));
  yield;
  const lists = order.map((member) => members[member].boxes);
  const record = recordOf(given, lists, groups, outOfBag);
  yield;
  const scorer = weightedVote({
    members: lists,
    record,
    bags: order.map((member) => members[member].bag),
    weighting: quantise(narrowCoefficients(coefficients, order)),
    grid,
  });
  return { scorer, crossFit };
}
