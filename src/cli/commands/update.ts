import type { Command } from "commander";
import { showList } from "../../errors";
import { HyperboxesError } from "../../index";
import { describeKind } from "../estimators";
import { type LabelledOptions, readLabelledData } from "../input/labelled-input";
import { checkModelOutput, openModel } from "../model-file";
import { addExamples, addReadOptions, collect, parsePath } from "../options";
import { writeAtomically } from "../output/file";
import { formatFields } from "../output/layout";
import { rowsText } from "../output/model-summary";
import { withProgress } from "../output/progress";
import { printResult } from "../output/terminal";

interface UpdateOptions extends LabelledOptions {
  readonly out?: string;
  readonly json?: boolean;
}

async function update(modelPath: string, dataPath: string, options: UpdateOptions): Promise<void> {
  const { out = modelPath } = options;
  const opened = await openModel(modelPath);
  checkModelOutput(out, dataPath);
  const { model } = opened;
  if (!("partialFit" in model)) {
    throw new HyperboxesError(
      `${modelPath} holds a ${describeKind(model)}, which cannot continue learning; train it again on all rows`,
    );
  }
  const { X, y, table, unlabelledRows } = await readLabelledData(dataPath, opened, options, true);
  const [classesBefore, boxesBefore] = [model.classes, model.boxCount];
  await withProgress("Learning", {}, async () => model.partialFit(X, y));
  await writeAtomically(out, model.save());
  const newClasses = model.classes.filter((label) => !classesBefore.includes(label));
  const summary = { out, rows: y.length, unlabelledRows, newClasses, boxesBefore, boxes: model.boxCount };
  const text = formatFields([
    ["Rows", rowsText(summary)],
    ["New classes", showList(newClasses)],
    ["Boxes", `${summary.boxes}, from ${boxesBefore}`],
    ["Saved to", out],
  ]);
  await printResult(summary, text, table.notes, options);
}

export function addUpdate(program: Command): void {
  const command = program
    .command("update")
    .description("continue a model's learning with more labelled rows")
    .argument("<model>", "a file saved by train")
    .argument("<data>", "a CSV or JSON Lines file, gzipped or not; - for standard input")
    .option("-o, --out <file>", "where to save the model (default: in place)", parsePath)
    .option("-t, --target <column>", "the column of labels (default: the one that train was given)")
    .option("--ignore <columns>", "columns to pass over when matching by position", collect)
    .option("--json", "print the summary as JSON")
    .action(update);
  addReadOptions(command);
  addExamples(command, [
    "hyperboxes update model.hbx march.csv",
    "hyperboxes update model.hbx march.csv --out model-march.hbx",
  ]);
}
