import { sequence } from "../../core/arrays";
import type { Validators } from "../../core/options";
import { withFills } from "../../data/fills";
import { readLabels } from "../../data/labels";
import { type TrainingSet, usableColumns } from "../../data/training-set";
import type { ContinualAlgorithm } from "../../estimator/algorithm";
import type { EstimatorKind } from "../../estimator/estimator";
import { publishedTraining } from "../../estimator/extend-boxes";
import { type BoxOptions, boxValidators, PAPER_THETA } from "../../estimator/options";
import { demand } from "../../file/checks";
import type { Fitted } from "../../fitted/scorer";
import type { Boxes } from "../../kernel/contract/prediction";
import { axesFor, fillsFor } from "../../learning/axes";
import {
  LEARNERS,
  type LearnerName,
  type LearnerSettings,
  learnerOf,
  learnerTask,
} from "../../learning/rules/catalog";
import type { LearnerInput } from "../../learning/rules/learner-input";
import { inParallel, type Steps } from "../../workers/steps";
import { type NearestBox, nearestBox, readNearestBox, writeNearestBox } from "./fitted/nearest-box";

/** `null` is a class only while some box has no label. */
function withoutEmptyUnlabelled(fitted: Fitted<NearestBox>): Fitted<NearestBox> {
  const { classes, scorer } = fitted;
  if (classes[0] !== null || classes.length === 1 || scorer.members.some(({ labels }) => labels.includes(0)))
    return fitted;
  const members = scorer.members.map((boxes) => ({
    ...boxes,
    labels: boxes.labels.map((label) => label - 1),
  }));
  const numbers = sequence(classes.length).map((label) => label - 1);
  return {
    ...fitted,
    classes: Object.freeze(classes.slice(1)),
    scorer: scorer.withMembers(members, { numbers, classCount: classes.length - 1 }),
  };
}

/** One list of boxes, learnt from all rows in the order given. */
function singleLearner(
  learner: BoxOptions & LearnerSettings & { name: LearnerName },
): ContinualAlgorithm<NearestBox> {
  const { theta = PAPER_THETA, gamma = 1 } = learner;
  const { membership } = learnerOf(learner);
  function* learnAll(
    given: TrainingSet,
    space: LearnerInput["space"],
    start: Boxes | null,
    fills: Float32Array | null,
  ): Steps<NearestBox> {
    const set = { ...given, samples: withFills(given.samples, fills) };
    const job = { space, rows: sequence(set.samples.rows), start };
    return nearestBox(
      yield* inParallel(learnerTask, { set, learner, theta }, [job], 1),
      set.classCount,
      fills,
    );
  }
  return {
    ...publishedTraining(learner),
    // GFMM membership is also defined for intervals, and its learners for rows with no label.
    ...(!membership.isSimpson && {
      readLabels: (_, table, y, example) => readLabels(y, table.rows, example, true),
    }),
    msPerRow: 0.02,
    train(set) {
      const features = usableColumns(set.columns, "constant", "empty");
      const axes = axesFor(set, features, sequence(set.samples.rows), gamma, membership.isSimpson);
      return learnAll(set, { ...axes, ...membership }, null, fillsFor(membership, set));
    },
    update: ({ members: [boxes], fills }, set) => learnAll(set, boxes, boxes, fills),
    withTrainedClasses: withoutEmptyUnlabelled,
    read(file) {
      const scorer = readNearestBox(file);
      demand(membership.isSimpson === (scorer.fills !== null), "medians");
      return scorer;
    },
    write: writeNearestBox,
  };
}

export function singleKind<Options extends BoxOptions & LearnerSettings>(
  name: string,
  learner: LearnerName,
): EstimatorKind<Options, ContinualAlgorithm<NearestBox>> {
  return {
    name,
    validators: { ...LEARNERS[learner].validators, ...boxValidators } as Validators<Options>,
    algorithmOf: (options) => singleLearner({ ...options, name: learner }),
  };
}
