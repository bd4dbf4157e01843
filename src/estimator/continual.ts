// `partialFit` for the published algorithms: what each needs before and after its own update.

import { Encoder } from "../data/columns";
import { extendColumns } from "../data/extend";
import { canHold, type HeldRows, isDueForRefit, withBatch, withNewKeys } from "../data/held-rows";
import { bothBounds, encodeRows } from "../data/intervals";
import { classesOf, classNumbers, type Label } from "../data/labels";
import { holdsRecords, type Rows } from "../data/table";
import { trainingSetOf } from "../data/training-set";
import { type Fitted, type Scorer, type Source, wholeSource } from "../fitted/scorer";
import { withCurrentNovelty } from "../inspect/novelty/update-novelty";
import { finish } from "../workers/steps";
import type { ContinualAlgorithm, Trainer } from "./algorithm";
import { learn, scalerOf, tableToLearn } from "./learn";
import type { FitOptions } from "./options";

type ContinualTrainer<Core extends Scorer> = Trainer<ContinualAlgorithm<Core>>;

function learnFirstBatch<Core extends Scorer>(
  trainer: ContinualTrainer<Core>,
  X: Rows,
  y: ArrayLike<Label>,
  given: FitOptions,
): Fitted<Core> {
  const fitted = finish(learn(trainer, tableToLearn(X, given), y, given, true), trainer.kernel);
  const table = fitted.encoder.read(X);
  if (table.upper || !canHold(table.rows, table.columns, trainer.algorithm.warmUpRows)) return fitted;
  const takesNewKeys = holdsRecords(X) && !given.featureNames;
  return { ...fitted, held: { ...withBatch(null, table, y), fittedRows: table.rows, takesNewKeys } };
}

function refit<Core extends Scorer>(
  trainer: ContinualTrainer<Core>,
  { X, y }: HeldRows,
  { encoder, targetName, notation }: Fitted<Core>,
): Fitted<Core> {
  const names = { featureNames: encoder.names ?? undefined, targetName: targetName ?? undefined, notation };
  const fitted = finish(learn(trainer, tableToLearn(X, names), y, names, true), trainer.kernel);
  const columns = fitted.encoder.columns.map((column, index) => {
    const before = encoder.columns[encoder.featuresOf[fitted.encoder.sources[index]][0]];
    return column.kind === "ignored"
      ? column
      : { ...column, mayBeAbsent: before.kind !== "ignored" && before.mayBeAbsent };
  });
  return { ...fitted, encoder: new Encoder(columns, encoder.names) };
}

/** The encoder of `earlier` already has the batch's categories. */
function update<Core extends Scorer>(
  { algorithm, kernel }: ContinualTrainer<Core>,
  earlier: Fitted<Core>,
  source: Source,
  y: ArrayLike<Label>,
): Fitted<Core> {
  const classes = Object.freeze(classesOf([...earlier.classes, ...classesOf(y)]));
  const renumbering = { numbers: classNumbers(earlier.classes, classes), classCount: classes.length };
  const fitted = algorithm.extend({ ...earlier, classes }, renumbering, source.table);
  const set = trainingSetOf(fitted.encoder.columns, encodeRows(fitted.encoder, source.table), y, classes);
  const scorer = finish(algorithm.update(fitted.scorer, set, { kernel, source, willContinue: true }), kernel);
  return algorithm.withTrainedClasses({ ...fitted, scorer });
}

function learnBatch<Core extends Scorer>(
  trainer: ContinualTrainer<Core>,
  earlier: Fitted<Core>,
  X: Rows,
  y: unknown,
  given: FitOptions,
): Fitted<Core> {
  const { algorithm } = trainer;
  const known = earlier.held?.takesNewKeys
    ? withNewKeys(earlier.encoder, X, given.targetName ?? earlier.targetName)
    : earlier.encoder;
  const table = known.read(X);
  const labels = algorithm.readLabels(trainer.kind, table, y, earlier.classes.at(-1));
  if (table.rows === 0) return earlier;
  const encoder = extendColumns(known, bothBounds(table), scalerOf(trainer), {
    ...trainer.options,
    targetName: earlier.targetName ?? undefined,
  });
  // This checks the cells, so that an error names a row of this batch.
  encodeRows(encoder, table);
  const held = earlier.held && !table.upper ? withBatch(earlier.held, table, labels) : undefined;
  const keepsHolding = held && canHold(held.X.length, table.columns, algorithm.warmUpRows);
  if (!held || (keepsHolding && !isDueForRefit(held) && known === earlier.encoder))
    return update(trainer, { ...earlier, encoder, held }, wholeSource(table, given), labels);
  const fitted = refit(trainer, held, { ...earlier, encoder });
  return { ...fitted, held: keepsHolding ? { ...held, fittedRows: held.X.length } : undefined };
}

/** `earlier` is null for the first batch. */
export function learnMore<Core extends Scorer>(
  trainer: ContinualTrainer<Core>,
  earlier: Fitted<Core> | null,
  X: Rows,
  y: unknown,
  given: FitOptions,
): Fitted<Core> {
  return earlier
    ? withCurrentNovelty(trainer.kernel, earlier, learnBatch(trainer, earlier, X, y, given), X)
    : learnFirstBatch(trainer, X, y as ArrayLike<Label>, given);
}
