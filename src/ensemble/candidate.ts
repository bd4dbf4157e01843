// One member of the default ensemble: how it is drawn, trained and judged.

import { pick, sequence, sum } from "../arrays";
import type { TrainingSet } from "../data/training-set";
import { type Boxes, GRID_STEPS, type Kernel } from "../kernel/contract";
import { axesFor } from "../learners/axes";
import { learnIol } from "../learners/iol-rule";
import { selectBoxes } from "../learners/select-boxes";
import { stepOf, widthOnGrid } from "../model/grid";
import { type Bag, gridScoresOf } from "../model/weighted-vote";
import { Random } from "../random";
import { narrowTo, placesOutOfBag, type Verdicts } from "./jury";
import { DISCRETE_STRETCH } from "./learn-grid";
import type { RandomHyperboxesOptions } from "./options";
import type { Relevance } from "./relevance";
import { drawRows, drawWeighted, featureStream } from "./sampling";

/** Noisy tables are best served by small samples and wide boxes, clean ones by the opposite. The jury decides. */
const SHARES = [0.05, 0.25, 0.75, 0.85];
const THETAS = [0.07, 0.15, 0.3, 0.6];
/** A member has up to 3·√p features, but within these limits, and at least a fifth of that. */
const MOST_FEATURES = [8, 32];

export interface Candidate {
  readonly stream: number;
  readonly share: number;
  readonly features: Int32Array;
  readonly theta: number;
}

export interface Judged {
  readonly candidate: Candidate;
  readonly boxes: Boxes;
  readonly verdicts: Verdicts;
}

export function drawCandidate(
  stream: number,
  { columns, chances, breadth }: Relevance,
  options: RandomHyperboxesOptions,
): Candidate {
  const random = new Random(options.seed ?? 0, featureStream(stream));
  const usual = Math.max(MOST_FEATURES[0], Math.min(MOST_FEATURES[1], Math.floor(3 * Math.sqrt(breadth))));
  const most = Math.min(columns.length, options.maxFeatures ?? usual);
  const least = Math.max(1, Math.round(most / 5));
  return {
    stream,
    features: pick(columns, drawWeighted(random, chances, least + random.below(most - least + 1))),
    theta: options.theta ?? THETAS[random.below(THETAS.length)],
    share: options.sampleRate ?? SHARES[random.below(SHARES.length)],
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
  const quotas = groups.map(({ length }) =>
    Math.max(1, Math.round(share * Math.max(length * thinning, Math.min(length, spared)))),
  );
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

export interface Trial {
  /** On the grid. */
  readonly set: TrainingSet;
  readonly groups: readonly Int32Array[];
  readonly seed: number;
  readonly juryRows: Int32Array;
  readonly mostRows: number;
  readonly mostBoxes: number;
}

export function trainAndJudge(kernel: Kernel, trial: Trial, candidate: Candidate): Judged {
  const { set, juryRows } = trial;
  const rows = bagRows(trial.groups, trial.seed, { ...candidate, mostRows: trial.mostRows });
  const axes = axesFor(set, candidate.features, rows, 1, true);
  axes.codes.set(axes.codes.map((code) => stepOf(code * DISCRETE_STRETCH) / GRID_STEPS));
  const learnt = learnIol(kernel, set, axes, rows, widthOnGrid(candidate.theta));
  const boxes = fullestBoxes(learnt, trial.mostBoxes, set.classCount);
  const places = placesOutOfBag(juryRows, rows, set.samples.rows);
  const unseen = narrowTo(boxes, set.samples, pick(juryRows, places));
  return {
    candidate,
    boxes,
    verdicts: { places, scores: gridScoresOf(kernel, unseen.boxes, set.classCount, unseen.samples) },
  };
}
