import { basename } from "node:path";
import type { Command } from "commander";
import type { Model } from "../../index";
import type { Findings } from "../../report/findings";
import { describeKind } from "../estimators";
import { type LabelledData, readLabelledData } from "../input/labelled-input";
import { openModel } from "../input/model-file";
import { defaultDestination, isStandardOutput, namedDestination } from "../output/destination";
import { formatFields } from "../output/layout";
import { modelFields, rowsText, summarizeModel, summarizeTraining } from "../output/model-summary";
import { printNotes, printResult } from "../output/terminal";
import { writeOutput } from "../output/write";
import { withProgress } from "../progress";
import { readDataToLearn, trainModel } from "../shared/learning";
import { addExamples, parsePath } from "../shared/options";
import { settingAside } from "../shared/row-facts";
import { isTrainingData, scoreByFolds, scoreOnFile } from "../shared/scoring";
import { thresholdsOf } from "../shared/thresholds";
import { addTwoForms, chooseForm, type TwoFormOptions } from "../shared/two-forms";

interface ReportOptions extends TwoFormOptions {
  readonly out?: string;
}

async function obtainModel(modelPath: string | undefined, dataPath: string, options: ReportOptions) {
  if (modelPath === undefined) {
    const data = await readDataToLearn(dataPath, options);
    const model = await trainModel(data, options);
    return { model, data, summary: summarizeTraining(model, data, describeKind(model), ""), isSeen: true };
  }
  const opened = await openModel(modelPath);
  const { model } = opened;
  const data = await readLabelledData(dataPath, opened, settingAside(options));
  const summary = summarizeModel(model, describeKind(model));
  return { model, data, summary, isSeen: isTrainingData(model, data) };
}

/** On training rows the rules are not scored against the labels, which the model has learnt. */
function examine(model: Model, { X, y }: LabelledData, isSeen: boolean) {
  return {
    isSeen,
    importances: "featureImportances" in model ? model.featureImportances(X, y) : null,
    margins: "margins" in model ? model.margins(X, y) : null,
    rules: "rules" in model ? model.rules(y.length < 2 ? {} : { X, y: isSeen ? undefined : y }) : null,
  };
}

async function report(command: Command): Promise<void> {
  const options = command.opts<ReportOptions>();
  const { modelPath, dataPath } = chooseForm(command);
  const out = options.out
    ? namedDestination(options.out, command.args)
    : defaultDestination(dataPath, "report", ".html");
  if (options.json && isStandardOutput(out))
    command.error("error: --json and the report cannot both go to standard output");
  const { model, data, summary, isSeen } = await obtainModel(modelPath, dataPath, options);
  const featureNames =
    model.columns[0].name === null ? undefined : model.columns.map(({ name }) => name ?? "");
  const scored = await (isSeen
    ? scoreByFolds(model, data, options, featureNames)
    : scoreOnFile(model, data, options));
  const { scores, predictions } = scored;
  const { table } = data;
  const html = await withProgress("Drawing", options, async () => {
    const findings: Findings = {
      target: summary.target,
      // A report is passed around, so it names the file without its folders.
      scores: {
        ...scores,
        measuredOn: scores.measuredOn.replace(table.source, () => basename(table.source)),
      },
      facts: [["Data", basename(table.source)], ["Rows", rowsText(scores)], ...modelFields(summary)],
      notes: table.notes.list(),
      predictions,
      thresholds: thresholdsOf(scored, options).thresholds,
      row: data.row,
      ...examine(model, data, isSeen),
    };
    // The plotting library takes longer to load than most commands take to run.
    const { renderReport } = await import("../../report/page");
    return renderReport(model, findings);
  });
  await writeOutput(out, [html]);
  if (isStandardOutput(out)) return printNotes(table.notes);
  const text = formatFields([
    ["Scores on", scores.measuredOn],
    ["Accuracy", scores.accuracy.toFixed(3)],
    ["Saved to", out.name],
  ]);
  await printResult({ out: out.name, ...scores }, text, table.notes, options);
}

export function addReport(program: Command): void {
  const command: Command = program
    .command("report")
    .description("write one HTML file with scores, importances, rules and boxes")
    .option("-o, --out <file>", "where to write (default: the data's name with .html, if free)", parsePath)
    .option("--json", "print the scores as JSON")
    .action(() => report(command));
  addTwoForms(command);
  addExamples(command, [
    "hyperboxes report data.csv --target species",
    "hyperboxes report model.hbx test.csv --out report.html",
  ]);
}
