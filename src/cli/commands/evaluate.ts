import type { Command } from "commander";
import type { Scores } from "../../report/findings";
import { readLabelledData } from "../input/labelled-input";
import { openModel } from "../input/model-file";
import { readTrainingData } from "../input/training-data";
import { formatFields, formatTable } from "../output/layout";
import { rowsText } from "../output/model-summary";
import { printResult } from "../output/terminal";
import { createModel } from "../shared/learning";
import { addExamples } from "../shared/options";
import { scoreByFolds, scoreOnFile } from "../shared/scoring";
import { addTwoForms, chooseForm, type TwoFormOptions } from "../shared/two-forms";

/** A wider matrix would wrap; `--json` has it all. */
const MOST_MATRIX_CLASSES = 15;

function formatScores(scores: Scores): string {
  const figure = (name: "accuracy" | "weightedF1") =>
    scores[name].toFixed(3) + (scores.deviations ? ` ± ${scores.deviations[name].toFixed(3)}` : "");
  const { classes, counts } = scores.confusionMatrix;
  const parts = [
    formatFields([
      ["Scores on", scores.measuredOn],
      ["Rows", rowsText(scores)],
      ["Accuracy", `${figure("accuracy")} (the commonest class alone gets ${scores.baseline.toFixed(3)})`],
      ["Weighted F1", figure("weightedF1")],
    ]),
    formatTable([
      ["class", "precision", "recall", "F1", "rows"],
      ...scores.classScores.map(({ label, precision, recall, f1, support }) => [
        label,
        ...[precision, recall, f1].map((value) => value.toFixed(3)),
        support,
      ]),
    ]),
  ];
  if (classes.length <= MOST_MATRIX_CLASSES)
    parts.push(
      formatTable([["true \\ predicted", ...classes], ...counts.map((row, at) => [classes[at], ...row])]),
    );
  return parts.join("\n");
}

async function evaluate(command: Command): Promise<void> {
  const options = command.opts<TwoFormOptions>();
  const { modelPath, dataPath } = chooseForm(command);
  if (modelPath === undefined) {
    const data = await readTrainingData(dataPath, options);
    const scores = await scoreByFolds(
      createModel(data, options),
      data,
      options,
      data.fitOptions.featureNames,
    );
    return printResult(scores, formatScores(scores), data.table.notes, options);
  }
  const opened = await openModel(modelPath);
  const data = await readLabelledData(dataPath, opened, options);
  const scores = await scoreOnFile(opened.model, data, options);
  return printResult(scores, formatScores(scores), data.table.notes, options);
}

export function addEvaluate(program: Command): void {
  const command: Command = program
    .command("evaluate")
    .description("score a saved model on a test file, or cross-validate on one file")
    .option("--json", "print the scores as JSON")
    .action(() => evaluate(command));
  addTwoForms(command);
  addExamples(command, [
    "hyperboxes evaluate model.hbx test.csv",
    "hyperboxes evaluate data.csv --target species",
    "hyperboxes evaluate data.csv --target species --model fh-des --folds 10 --json",
  ]);
}
