// Algorithm 1 of "Random Hyperboxes" (Khuat and Gabrys).

import { pick } from "../arrays";
import { rowsByClass } from "../data/labels";
import { featureColumns, type TrainingSet } from "../data/training-set";
import type { Kernel } from "../kernel/contract";
import { axesFor } from "../learners/axes";
import { learnIol } from "../learners/iol-rule";
import { PAPER_THETA } from "../learners/options";
import { PlainVote, votesOf } from "../model/ensembles";
import { Random } from "../random";
import {
  drawJury,
  fingerprintOf,
  JURY_STREAM,
  narrowTo,
  placesOutOfBag,
  scoreJury,
  sumVerdicts,
} from "./jury";
import { checkMemberPlans, type RandomHyperboxesOptions } from "./options";
import { classQuotas, drawFeatures, drawRows, featureStream } from "./sampling";

const ESTIMATORS = 100;
const SAMPLE_RATE = 0.5;
const JURY_ROWS = 1500;

export function paperRows(
  groups: readonly Int32Array[],
  member: number,
  options: RandomHyperboxesOptions,
): Int32Array {
  const { members, sampleRate = SAMPLE_RATE, sampling, seed = 0 } = options;
  if (members) return Int32Array.from(members[member].rows);
  return drawRows(new Random(seed, member), groups, classQuotas(groups, sampleRate, sampling === "balanced"));
}

function paperFeatures(pool: Int32Array, member: number, options: RandomHyperboxesOptions): Int32Array {
  const { members, maxFeatures = Math.floor(2 * Math.sqrt(pool.length)), seed = 0 } = options;
  if (members) return Int32Array.from(members[member].features);
  return drawFeatures(new Random(seed, featureStream(member)), pool, maxFeatures);
}

export function trainPaper(kernel: Kernel, set: TrainingSet, options: RandomHyperboxesOptions): PlainVote {
  const { samples, classCount } = set;
  const {
    estimators = options.members?.length ?? ESTIMATORS,
    theta = PAPER_THETA,
    gamma = 1,
    seed = 0,
  } = options;
  checkMemberPlans(options.members ?? [], samples.rows, set.columns.length);
  const groups = rowsByClass(set.labels, classCount);
  const pool = featureColumns(set.columns);
  const jury = drawJury(set, JURY_ROWS, new Random(seed, JURY_STREAM));
  const members = Array.from({ length: estimators }, (_, member) => {
    const rows = paperRows(groups, member, options);
    const boxes = learnIol(
      kernel,
      set,
      axesFor(set, paperFeatures(pool, member, options), rows, gamma),
      rows,
      theta,
    );
    const places = placesOutOfBag(jury.rows, rows, samples.rows);
    const unseen = narrowTo(boxes, samples, pick(jury.rows, places));
    return { boxes, verdicts: { places, scores: votesOf(kernel, unseen.boxes, classCount, unseen.samples) } };
  });
  const verdicts = members.map((member) => member.verdicts);
  const { sums, judged } = sumVerdicts(
    verdicts,
    new Float64Array(estimators).fill(1),
    jury.rows.length,
    classCount,
  );
  const record = { outOfBag: scoreJury(jury, sums, judged), fingerprint: fingerprintOf(set) };
  return new PlainVote(
    members.map(({ boxes }) => boxes),
    classCount,
    record,
  );
}
