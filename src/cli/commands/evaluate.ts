import { type Command, Option } from "commander";
import { readLabelledData } from "../input/labelled-input";
import { openModel } from "../input/model-file";
import { formatScores } from "../output/scores";
import { printResult } from "../output/terminal";
import { createModel, readDataToLearn } from "../shared/learning";
import { addExamples, parsePositive, parseProbability, parseShare } from "../shared/options";
import { settingAside } from "../shared/row-facts";
import { scoreByFolds, scoreOnFile } from "../shared/scoring";
import { type GoalOptions, thresholdsOf } from "../shared/thresholds";
import { addTwoForms, chooseForm, type TwoFormOptions } from "../shared/two-forms";

async function score(command: Command, options: TwoFormOptions) {
  const { modelPath, dataPath } = chooseForm(command);
  if (modelPath === undefined) {
    const data = await readDataToLearn(dataPath, options);
    const { featureNames } = data.fitOptions;
    return { data, scored: await scoreByFolds(createModel(data, options), data, options, featureNames) };
  }
  const opened = await openModel(modelPath);
  const data = await readLabelledData(dataPath, opened, settingAside(options));
  return { data, scored: await scoreOnFile(opened.model, data, options) };
}

async function evaluate(command: Command): Promise<void> {
  const options = command.opts<TwoFormOptions & GoalOptions>();
  const { data, scored } = await score(command, options);
  const result = { ...scored.scores, ...thresholdsOf(scored, options) };
  return printResult(result, formatScores(result), data.table.notes, options);
}

function addGoals(command: Command): void {
  const goals = [
    new Option("--min-recall <share>", "find at least this share of the class").argParser(parseShare),
    new Option("--min-precision <share>", "be right on this share of the flagged rows").argParser(parseShare),
    new Option("--miss-cost <number>", "a missed row costs this many false alarms").argParser(parsePositive),
    new Option("--threshold <probability>", "score this threshold").argParser(parseProbability),
  ];
  command.optionsGroup("Choosing a threshold for the class of --label (give at most one):");
  for (const [at, goal] of goals.entries())
    command.addOption(goal.conflicts(goals.slice(at + 1).map((other) => other.attributeName())));
}

export function addEvaluate(program: Command): void {
  const command: Command = program
    .command("evaluate")
    .description("score a saved model on a test file, or cross-validate on one file")
    .option("--json", "print the scores as JSON")
    .action(() => evaluate(command));
  addTwoForms(command, addGoals);
  addExamples(command, [
    "hyperboxes evaluate model.hbx test.csv",
    "hyperboxes evaluate data.csv --target species",
    "hyperboxes evaluate orders.csv --target fraud --time date --label yes --min-recall 0.7",
    "hyperboxes evaluate data.csv --target species --model fh-des --folds 10 --json",
  ]);
}
