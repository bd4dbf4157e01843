// The default ensemble: many cheap candidates are judged out of bag, and the best are kept and weighted.
// docs/default-model.md describes each step.

import { sequence } from "../arrays";
import { rowsByClass } from "../data/labels";
import type { TrainingSet } from "../data/training-set";
import { HyperboxesError } from "../errors";
import type { Kernel } from "../kernel/contract";
import { softmaxRows } from "../math";
import { toGrid } from "../model/grid";
import { WeightedVote } from "../model/weighted-vote";
import { Random } from "../random";
import { drawCandidate, type Judged, type Trial, trainAndJudge } from "./candidate";
import { classWeightsOf } from "./class-weights";
import { drawJury, fingerprintOf, JURY_STREAM, type Jury } from "./jury";
import { learnGrid } from "./learn-grid";
import type { RandomHyperboxesOptions } from "./options";
import { Screening } from "./relevance";
import { narrowBlend, quantise, Weighing } from "./weighing";
import type { Blend } from "./weights";

const MEMBERS = 50;
const CANDIDATES_PER_MEMBER = 3.2;
const LEAST_CANDIDATES = 80;
const JURY_ROWS = 3000;
/** Candidates draw as if the table had at most this many rows, and kept members this many. */
const TRIAL_ROWS = 2500;
const FULL_ROWS = 60_000;
/** The share of draws that ignores the evidence of relevance, in the first and the second round. */
const EXPLORATION = [0.25, 0.05];
/** The loss for each row that a member of a million bounds must save to be worth its time. */
const PRICE_OF_MILLION_BOUNDS = 0.3;

/** A tight budget goes further on fewer members. Each needs a box for every class. */
function memberCountFor(
  { estimators, maxBoxes = Infinity }: RandomHyperboxesOptions,
  classCount: number,
): number {
  const affordable = Math.floor(maxBoxes / classCount);
  const count =
    estimators ??
    Math.max(1, Math.min(MEMBERS, Math.floor(affordable / 4), Math.round(Math.sqrt(maxBoxes) / 3)));
  if (count <= affordable) return count;
  throw new HyperboxesError(
    `Option maxBoxes is ${maxBoxes}; expected at least ${count * classCount}, one for each class in each member`,
  );
}

function weighingOf(members: readonly Judged[], ...rest: [Jury, Float64Array, Blend?]): Weighing {
  return new Weighing(
    members.map(({ verdicts }) => verdicts),
    ...rest,
  );
}

/** Two rounds. The second also draws the columns that explain what the first got wrong. */
function tryCandidates(
  kernel: Kernel,
  trial: Trial,
  jury: Jury,
  count: number,
  options: RandomHyperboxesOptions,
): Judged[] {
  const { classCount } = trial.set;
  const screening = new Screening(trial.set, jury);
  const candidates: Judged[] = [];
  for (const [round, exploration] of EXPLORATION.entries()) {
    if (round > 0 && screening.hasDoubts) {
      const weighing = weighingOf(candidates, jury, new Float64Array(classCount).fill(1));
      screening.retest(softmaxRows(weighing.logits(weighing.fit()).logits, classCount));
    }
    const relevance = screening.relevance(exploration);
    while (candidates.length < (count * (round + 1)) / EXPLORATION.length) {
      candidates.push(trainAndJudge(kernel, trial, drawCandidate(candidates.length, relevance, options)));
    }
  }
  return candidates;
}

export function trainDefault(
  kernel: Kernel,
  given: TrainingSet,
  options: RandomHyperboxesOptions,
): WeightedVote {
  const { seed = 0, gamma = 1, scale = true, maxBoxes = Infinity } = options;
  const rowCount = given.samples.rows;
  const groups = rowsByClass(given.labels, given.classCount);
  const classWeights = classWeightsOf(options.classWeight, given.classes, groups);
  const memberCount = memberCountFor(options, given.classCount);
  const jury = drawJury(given, JURY_ROWS, new Random(seed, JURY_STREAM));
  const grid = learnGrid(given, jury, gamma, scale);
  const set = { ...given, samples: toGrid(grid, given.samples) };
  const mostBoxes = Math.floor(maxBoxes / memberCount);
  const trial: Trial = { set, groups, seed, juryRows: jury.rows, mostBoxes, mostRows: TRIAL_ROWS };
  const full: Trial = {
    ...trial,
    mostRows: Math.max(TRIAL_ROWS, Math.min(rowCount, options.sampleRate ? Infinity : FULL_ROWS)),
  };
  const growth = full.mostRows / TRIAL_ROWS;

  const candidateCount = Math.max(LEAST_CANDIDATES, Math.round(CANDIDATES_PER_MEMBER * memberCount));
  const candidates = tryCandidates(kernel, trial, jury, candidateCount, options);
  const contest = weighingOf(candidates, jury, classWeights);
  const ranking = contest.fit(
    Float64Array.from(
      candidates,
      ({ boxes }) => (PRICE_OF_MILLION_BOUNDS * growth * boxes.lower.length) / 1e6,
    ),
  );
  const kept = [...sequence(candidateCount)]
    .sort((a, b) => ranking.weights[b] - ranking.weights[a])
    .slice(0, memberCount);

  const members = kept.map((at) =>
    growth > 1 ? trainAndJudge(kernel, full, candidates[at].candidate) : candidates[at],
  );
  const final = weighingOf(members, jury, classWeights, narrowBlend(ranking, kept));
  const blend = final.fit();
  // Members that give the most weight for their size go first, since a settled row skips the last ones.
  const worth = (member: number) => blend.weights[member] / members[member].boxes.lower.length;
  const order = [...sequence(memberCount)].sort((a, b) => worth(b) - worth(a));
  // On a small table the choice of members flatters them too, so the estimate starts from all candidates.
  const outOfBag = (growth > 1 ? final : contest).estimate();
  const bags = order.map((member) => {
    const { stream, share } = members[member].candidate;
    return { stream, share, mostRows: full.mostRows };
  });
  const boxes = order.map((member) => members[member].boxes);
  return new WeightedVote(
    boxes,
    { outOfBag, fingerprint: fingerprintOf(given) },
    bags,
    quantise(narrowBlend(blend, order)),
    grid,
  );
}
