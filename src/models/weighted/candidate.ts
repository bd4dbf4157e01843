// One member of the default ensemble: how it is drawn, trained and scored.

import { pick, sequence, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import { drawRows, drawWeighted, quotasOf } from "../../data/sampling";
import type { TrainingSet } from "../../data/training-set";
import { type Axes, type Boxes, GRID_STEPS } from "../../kernel/contract/prediction";
import { selectBoxes } from "../../kernel/contract/select-boxes";
import type { TrainingKernel } from "../../kernel/contract/training";
import { axesFor } from "../../learning/axes";
import { type MemberScores, placesOutOfBag, scoreMember } from "../../learning/out-of-bag";
import { learnerOf } from "../../learning/rules/catalog";
import { learnRows } from "../../learning/rules/learner-input";
import { inParallel, type Steps, type Task } from "../../workers/steps";
import { widthOnGrid } from "./fitted/grid";
import { type Bag, gridCodeOf, memberScorerOnGrid } from "./fitted/weighted-vote";
import { learntRows, type Observations } from "./observations";
import type { WeightedOptions } from "./options";
import type { Relevance } from "./relevance";
import { INHERITANCE, SHARES, THETAS } from "./settings";

const CERTAIN_DRAW = 1e12;
/** Apart from the streams of the members' rows and features. */
const CHANCE_STREAMS = 2 ** 27;

export interface Candidate {
  readonly stream: number;
  readonly share: number;
  readonly features: Int32Array;
  readonly theta: number;
}

export interface TrainedCandidate {
  readonly candidate: Candidate;
  readonly bag: Bag;
  readonly boxCount: number;
  /** Empty after a proxy fit. */
  readonly boxes: Boxes;
  readonly memberScores: MemberScores;
}

function inherits(random: Random): boolean {
  return random.next() < INHERITANCE;
}

/** A candidate with a parent is a variation of it. */
export function drawCandidate(
  stream: number,
  random: Random,
  relevance: Relevance,
  options: WeightedOptions,
  parent: Candidate | null,
): Candidate {
  const { columns, chances } = relevance;
  const most = Math.min(columns.length, options.maxFeatures ?? relevance.mostFeatures);
  const least = Math.max(1, Math.round(most / 5));
  const count = parent
    ? Math.max(1, Math.min(most, parent.features.length - 1 + random.below(4)))
    : least + random.below(most - least + 1);
  const favoured = chances.slice();
  for (const feature of parent?.features ?? [])
    if (inherits(random)) favoured[columns.indexOf(feature)] *= CERTAIN_DRAW;
  return {
    stream,
    features: pick(columns, drawWeighted(random, favoured, count)),
    theta: options.theta ?? (parent && inherits(random) ? parent.theta : THETAS[random.below(THETAS.length)]),
    share:
      options.sampleRate ?? (parent && inherits(random) ? parent.share : SHARES[random.below(SHARES.length)]),
  };
}

/** A table larger than `mostRows` is thinned, but its rare classes are spared. */
export function bagRows(
  groups: readonly Int32Array[],
  seed: number,
  { stream, share, mostRows }: Bag,
): Int32Array {
  const thinning = Math.min(1, mostRows / sum(groups.map(({ length }) => length)));
  const spared = mostRows / (8 * groups.length);
  const quotas = quotasOf(groups, (size) => share * Math.max(size * thinning, Math.min(size, spared)));
  return drawRows(new Random(seed, stream), groups, quotas);
}

/** The boxes that hold the most rows, but first the fullest of each class. */
function fullestBoxes(boxes: Boxes, most: number, classCount: number): Boxes {
  if (boxes.labels.length <= most) return boxes;
  const order = sequence(boxes.labels.length).sort((a, b) => boxes.counts[b] - boxes.counts[a] || a - b);
  const seen = new Int32Array(classCount);
  const isFirst = new Uint8Array(order.length);
  for (const box of order) isFirst[box] = Number(seen[boxes.labels[box]]++ === 0);
  const ranked = Int32Array.from([
    ...order.filter((box) => isFirst[box]),
    ...order.filter((box) => !isFirst[box]),
  ]);
  return selectBoxes(boxes, ranked.slice(0, most).sort());
}

export function mostBoxesOf({ maxBoxes = Infinity }: WeightedOptions, memberCount: number): number {
  return Math.floor(maxBoxes / memberCount);
}

function gridSpace(set: TrainingSet, features: Int32Array, rows: Int32Array): Axes {
  const axes = axesFor(set, features, rows, 1, true);
  return { ...axes, codes: axes.codes.map(gridCodeOf) };
}

/** What a member is trained from. */
interface MemberContext {
  /** On the grid. */
  readonly set: TrainingSet;
  readonly options: WeightedOptions;
  readonly memberCount: number;
}

/** Whatever learner makes the boxes, they are read by GFMM membership, and contracted bounds are put back on the grid. */
function learnOnGrid(
  kernel: TrainingKernel,
  { set, options, memberCount }: MemberContext,
  features: Int32Array,
  rows: Int32Array,
  theta: number,
): Boxes {
  const space = { ...gridSpace(set, features, rows), isSimpson: false, tieRule: "count" } as const;
  const { learn } = learnerOf(options.learner);
  const boxes = learnRows({ kernel, set, space, start: null }, rows, (input) =>
    learn(input, widthOnGrid(theta)),
  );
  for (const bounds of options.learner ? [boxes.lower, boxes.upper] : [])
    bounds.set(bounds.map((bound) => Math.round(bound * GRID_STEPS) / GRID_STEPS));
  return fullestBoxes(boxes, mostBoxesOf(options, memberCount), set.classCount);
}

export interface SearchContext extends MemberContext, Pick<Observations, "groups" | "chances"> {
  readonly validationRows: Int32Array;
}

export interface RowBudget {
  readonly mostRows: number;
  /** If set, the candidate is trained again should it be kept, so its boxes need not be held or sent back. */
  readonly isProxy?: boolean;
}

interface Job extends RowBudget {
  readonly candidate: Candidate;
}

export const candidateTask: Task<SearchContext, Job, TrainedCandidate> = {
  name: "candidate",
  run(kernel, context, { candidate, mostRows, isProxy }) {
    const { set, groups, chances, validationRows } = context;
    const { seed = 0 } = context.options;
    const { stream, share, theta, features } = candidate;
    const bag = { stream, share, mostRows, theta };
    const rows = bagRows(groups, seed, bag);
    const learnt = learntRows(rows, chances, new Random(seed, CHANCE_STREAMS + stream));
    const trained = learnOnGrid(kernel, context, features, learnt, theta);
    const places = placesOutOfBag(validationRows, rows, set.samples.rows);
    const memberScores = scoreMember(kernel, memberScorerOnGrid, trained, set, validationRows, places);
    const boxes = isProxy ? selectBoxes(trained, new Int32Array()) : trained;
    return { candidate, bag, boxCount: trained.labels.length, boxes, memberScores };
  },
};

export function scoresOf(candidates: readonly TrainedCandidate[]): MemberScores[] {
  return candidates.map(({ memberScores }) => memberScores);
}

function sizeOf({ candidate, mostRows }: Job): number {
  return mostRows * candidate.share * candidate.features.length;
}

/** The largest go first, so that no worker is left with one at the end. The results are in that order too. */
export function trainCandidates(
  context: SearchContext,
  jobs: readonly Job[],
  reaches: number,
  runsAhead = false,
): Steps<TrainedCandidate[]> {
  const ordered = jobs.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  return inParallel(candidateTask, context, ordered, reaches, runsAhead);
}
