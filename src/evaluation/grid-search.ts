import { optionError, show } from "../core/errors";
import { checkOptions, isList, isRecord, oneOf, type Validators } from "../core/options";
import type { Label } from "../data/labels";
import type { Rows } from "../data/table";
import type { Estimator } from "../estimator/estimator";
import type { Labelled } from "../fitted/classifier";
import type { LabelIn } from "../fitted/typed";
import { type CrossValidationOptions, crossValidationValidators, makePlan } from "./plan";
import { predictFold } from "./predict-fold";
import { averageFolds, type FoldScores, scoreFold } from "./summary";
import type { Targets } from "./targets";
import { checkTemplate, freshEstimator } from "./template";

/** The values to try for each option. */
export type Grid<Options> = { readonly [Name in keyof Options]?: readonly Options[Name][] };

/** The options of `gridSearch`. */
export interface GridSearchOptions extends CrossValidationOptions {
  /** The score whose mean picks the best setting: the lowest `"logLoss"`, or the highest of another. Default `"accuracy"`. */
  readonly metric?: keyof FoldScores;
}

/** One combination of option values, with its cross-validated scores. */
export interface GridTrial<Options> extends FoldScores {
  /** The values taken from the grid. */
  readonly options: Partial<Options>;
}

/** The result of `gridSearch`. */
export interface GridSearch<Model extends Estimator, L extends Label = Label> {
  /** Of equally good trials, the first. */
  readonly best: GridTrial<Model["options"]>;
  /** Every setting, with the grid's last option changing fastest. */
  readonly trials: GridTrial<Model["options"]>[];
  /** The best setting, trained on all rows. It takes rows in the units of X, whatever `scaling` was. */
  readonly model: Labelled<L> & Model;
}

const MAX_SETTINGS = 10_000;

const searchValidators: Validators<GridSearchOptions> = {
  ...crossValidationValidators,
  metric: oneOf("accuracy", "weightedF1", "rocAuc", "averagePrecision", "logLoss"),
};

function settingsOf<Options>(grid: Grid<Options>): Partial<Options>[] {
  if (!isRecord(grid)) {
    throw optionError(
      `gridSearch: the grid is ${show(grid)}; expected an object such as { theta: [0.1, 0.3] }`,
    );
  }
  let settings: Partial<Options>[] = [{}];
  for (const [name, values] of Object.entries<unknown>(grid)) {
    if (!isList(values) || values.length === 0) {
      throw optionError(`gridSearch: grid.${name} is ${show(values)}; expected a list of values to try`);
    }
    const count = settings.length * values.length;
    if (count > MAX_SETTINGS) {
      throw optionError(
        `gridSearch: the grid reaches ${count} settings at ${name}; the limit is ${MAX_SETTINGS}`,
      );
    }
    settings = settings.flatMap((setting) => Array.from(values, (value) => ({ ...setting, [name]: value })));
  }
  return settings;
}

/** The higher the better. */
function meritOf(scores: FoldScores, metric: keyof FoldScores): number {
  const score = scores[metric];
  if (score) return metric === "logLoss" ? -score.mean : score.mean;
  throw optionError(
    `gridSearch: no fold tests two classes, so there is no ${metric}; use fewer folds or another metric`,
  );
}

/** Cross-validates every combination of the grid's values on the same folds, then trains the best. */
export function gridSearch<
  Model extends Estimator,
  L extends Label,
  Form extends Rows = Rows,
  Y extends Targets<L> | string = Targets<L>,
>(
  estimator: Model,
  X: Form,
  y: Y & (Targets<L> | string),
  grid: Grid<Model["options"]>,
  options: GridSearchOptions = {},
): GridSearch<Model, LabelIn<Form, Y, L>> {
  checkTemplate("gridSearch", estimator);
  const { metric = "accuracy", ...validation } = checkOptions("gridSearch", options, searchValidators);
  const settings = settingsOf(grid);
  // Constructing them all first finds a bad value before any time goes into training.
  const candidates = settings.map((setting) => freshEstimator(estimator, setting));
  const plan = makePlan<LabelIn<Form, Y, L>>("gridSearch", X, y as Targets<LabelIn<Form, Y, L>>, validation);
  const overridden = Object.keys(plan.overrides).find((name) => name in grid);
  if (overridden) {
    throw optionError(`gridSearch: grid.${overridden} has no effect beside scaling "paper"; give only one`);
  }
  const scored = candidates.map((candidate, index) => {
    const folds = plan.folds.map((fold) => scoreFold(plan, fold, predictFold(candidate, plan, fold)));
    const trial = { options: settings[index], ...averageFolds(folds) };
    return { trial, merit: meritOf(trial, metric) };
  });
  const trials = scored.map(({ trial }) => trial);
  const best = scored.reduce((leader, next) => (next.merit > leader.merit ? next : leader)).trial;
  // Folds that were scaled beforehand need scaled rows, so their winner learns the scale for itself.
  const scaling = validation.scaling === "paper" ? { scale: true } : {};
  const model = freshEstimator(estimator, { ...best.options, ...scaling });
  const { featureNames, targetName, sampleWeight } = validation;
  const fitOptions = { featureNames, targetName, ...(sampleWeight && { sampleWeight }) };
  return {
    best,
    trials,
    model: model.fit(X, y as ArrayLike<LabelIn<Form, Y, L>>, fitOptions),
  };
}
