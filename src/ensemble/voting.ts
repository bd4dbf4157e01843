// Ensembles of equal votes: Algorithm 1 of "Random Hyperboxes" (Khuat and Gabrys), and bagging.

import { pick, sum } from "../arrays";
import { withFills } from "../data/fills";
import { rowsByClass } from "../data/labels";
import type { TrainingSet } from "../data/training-set";
import type { Kernel } from "../kernel/contract";
import { axesFor, fillsFor } from "../learners/axes";
import { methodOf } from "../learners/catalog";
import { courseOf } from "../learners/course";
import { PAPER_THETA } from "../learners/options";
import { PlainVote, votesOf } from "../model/ensembles";
import { Random } from "../random";
import { drawJury, JURY_STREAM, narrowTo, placesOutOfBag, recordOf, scoreJury, sumVerdicts } from "./jury";
import type { BaggingOptions } from "./options";
import { batchRandom, classQuotas, drawEach, drawRows, withBatchSizes } from "./sampling";

const SAMPLE_RATE = 0.5;
const JURY_ROWS = 1500;

export function memberCountOf({ estimators, members }: BaggingOptions, usual: number): number {
  return estimators ?? members?.length ?? usual;
}

export function memberRows(
  groups: readonly Int32Array[],
  member: number,
  options: BaggingOptions,
): Int32Array {
  const { members, sampleRate = SAMPLE_RATE, sampling, seed = 0 } = options;
  if (members) return Int32Array.from(members[member].rows);
  return drawRows(new Random(seed, member), groups, classQuotas(groups, sampleRate, sampling === "balanced"));
}

/** One member for each list of features. */
export function trainVoters(
  kernel: Kernel,
  given: TrainingSet,
  features: readonly Int32Array[],
  options: BaggingOptions,
): PlainVote {
  const { theta = PAPER_THETA, gamma = 1, seed = 0 } = options;
  const { reading, learn } = methodOf(options.learner);
  const fills = fillsFor(reading, given);
  const set = { ...given, samples: withFills(given.samples, fills) };
  const { samples, classCount } = set;
  const groups = rowsByClass(set.labels, classCount);
  const jury = drawJury(set, JURY_ROWS, new Random(seed, JURY_STREAM));
  const members = features.map((own, member) => {
    const rows = memberRows(groups, member, options);
    const space = { ...axesFor(set, own, rows, gamma, reading.isSummed), ...reading };
    const boxes = learn(courseOf(kernel, set, space, rows, null), theta);
    const places = placesOutOfBag(jury.rows, rows, samples.rows);
    const unseen = narrowTo(boxes, samples, pick(jury.rows, places));
    return { boxes, verdicts: { places, scores: votesOf(kernel, unseen.boxes, classCount, unseen.samples) } };
  });
  const verdicts = members.map((member) => member.verdicts);
  const { sums, judged } = sumVerdicts(
    verdicts,
    new Float64Array(members.length).fill(1),
    jury.rows.length,
    classCount,
  );
  return new PlainVote(
    members.map(({ boxes }) => boxes),
    classCount,
    fills,
    recordOf(given, scoreJury(jury, sums, judged)),
  );
}

/** For each of `count` members, the rows that it takes of a later batch: each with the chance that a `fit` would give it. */
export function batchRows(
  set: TrainingSet,
  classSizes: readonly number[],
  count: number,
  options: BaggingOptions,
): Int32Array[] {
  const { sampleRate = SAMPLE_RATE, sampling, seed } = options;
  const total = sum(classSizes);
  const equalShare = Math.min((sampleRate * total) / classSizes.length, ...classSizes);
  const random = batchRandom(seed, total);
  return Array.from({ length: count }, () =>
    drawEach(random, set.labels, (label) =>
      sampling === "balanced" ? equalShare / classSizes[label] : sampleRate,
    ),
  );
}

export function continueVoters(
  kernel: Kernel,
  earlier: PlainVote,
  given: TrainingSet,
  options: BaggingOptions,
): PlainVote {
  const { learn } = methodOf(options.learner);
  const set = { ...given, samples: earlier.prepare(given.samples) };
  const classSizes = withBatchSizes(earlier.record.classSizes, set.labels);
  const members = batchRows(set, classSizes, earlier.members.length, options).map((rows, member) => {
    const boxes = earlier.members[member];
    return rows.length === 0
      ? boxes
      : learn(courseOf(kernel, set, boxes, rows, boxes), options.theta ?? PAPER_THETA);
  });
  return new PlainVote(members, set.classCount, earlier.fills, {
    outOfBag: null,
    fingerprint: null,
    classSizes,
  });
}
