import { HyperboxesError, plural, show } from "../core/errors";
import { type Retrieval, Tally } from "../core/tally";
import { classesOf, classNumbers, type Label } from "../data/labels";
import { readTargets, type Targets } from "./targets";
import { checkScoreOptions, type ScoreOptions, weightsOf } from "./weights";

/** How well one class is predicted. */
export interface ClassScore<L extends Label = Label> extends Retrieval {
  /** The class. */
  readonly label: L;
}

/** How often each class is taken for each other. */
export interface ConfusionMatrix<L extends Label = Label> {
  /** Every label that is true or predicted, ascending. */
  readonly classes: L[];
  /** `counts[i][j]` rows of class i were predicted as class j. */
  readonly counts: number[][];
}

/** The labelled rows, as class numbers. */
interface Outcomes<L extends Label> {
  readonly classes: L[];
  readonly actual: Int32Array;
  readonly predicted: Int32Array;
  readonly weights: Float64Array;
}

function readOutcomes<L extends Label>(
  owner: string,
  y: Targets<L>,
  predictions: Targets<L>,
  options: ScoreOptions,
): Outcomes<L> {
  const truths = readTargets(y);
  const answers = readTargets(predictions, undefined, "predicted");
  if (answers.length !== truths.length) {
    throw new HyperboxesError(
      `y has ${plural(truths.length, "label")} but predicted has ${answers.length}; expected one each`,
    );
  }
  const actual: L[] = [];
  const predicted: L[] = [];
  for (const [row, truth] of truths.entries()) {
    if (truth === null) continue;
    const answer = answers[row];
    if (answer === null || typeof answer !== typeof truth) {
      throw new HyperboxesError(
        `predicted row ${row} is ${show(answer)}; expected a ${typeof truth}, like y`,
        { row },
      );
    }
    actual.push(truth);
    predicted.push(answer);
  }
  const classes = classesOf(actual.concat(predicted)) as L[];
  const weights = weightsOf(checkScoreOptions(owner, options), truths.length).filter(
    (_, row) => truths[row] !== null,
  );
  if (!weights.some((weight) => weight > 0))
    throw new HyperboxesError(
      "sampleWeight is 0 for every labelled row; expected at least one weight above 0",
    );
  return {
    classes,
    actual: classNumbers(actual, classes),
    predicted: classNumbers(predicted, classes),
    weights,
  };
}

function tallyOf({ classes, actual, predicted, weights }: Outcomes<Label>): Tally {
  const tally = new Tally(classes.length);
  for (let row = 0; row < actual.length; row++) tally.add(actual[row], predicted[row], weights[row]);
  return tally;
}

/** The share of the labelled rows that were predicted rightly. */
export function accuracy<L extends Label>(
  y: Targets<L>,
  predicted: ArrayLike<L>,
  options: ScoreOptions = {},
): number {
  return tallyOf(readOutcomes("accuracy", y, predicted, options)).accuracy;
}

/** The mean of the classes' F1 scores, each weighted by its number of rows in `y`. */
export function weightedF1<L extends Label>(
  y: Targets<L>,
  predicted: ArrayLike<L>,
  options: ScoreOptions = {},
): number {
  return tallyOf(readOutcomes("weightedF1", y, predicted, options)).weightedF1;
}

/** Precision, recall and F1 for every label that is true or predicted, ascending. */
export function classScores<L extends Label>(
  y: Targets<L>,
  predicted: ArrayLike<L>,
  options: ScoreOptions = {},
): ClassScore<L>[] {
  const outcomes = readOutcomes("classScores", y, predicted, options);
  const tally = tallyOf(outcomes);
  return outcomes.classes.map((label, number) => ({ label, ...tally.retrievalOf(number) }));
}

/** How many rows of each true class were predicted as each class. */
export function confusionMatrix<L extends Label>(
  y: Targets<L>,
  predicted: ArrayLike<L>,
  options: ScoreOptions = {},
): ConfusionMatrix<L> {
  const outcomes = readOutcomes("confusionMatrix", y, predicted, options);
  const { classes, actual, weights } = outcomes;
  const counts = classes.map(() => classes.map(() => 0));
  for (let row = 0; row < actual.length; row++) counts[actual[row]][outcomes.predicted[row]] += weights[row];
  return { classes, counts };
}
