import type { Command } from "commander";
import type { ReadOptions } from "../input/table";
import { readTrainingData } from "../input/training-data";
import { trainModel } from "../learning";
import { checkModelOutput } from "../model-file";
import { addExamples, addReadOptions, addTrainingOptions, parsePath, type TrainingOptions } from "../options";
import { outputNamedAfter, writeAtomically } from "../output/file";
import { formatTraining, summarizeTraining } from "../output/model-summary";
import { printResult } from "../output/terminal";

interface TrainOptions extends TrainingOptions, ReadOptions {
  readonly out?: string;
  readonly json?: boolean;
}

async function train(dataPath: string, options: TrainOptions): Promise<void> {
  const out = options.out ?? outputNamedAfter(dataPath, "model", ".hbx");
  checkModelOutput(out, dataPath);
  const data = await readTrainingData(dataPath, options);
  const model = await trainModel(data, options);
  await writeAtomically(out, model.save());
  const summary = summarizeTraining(model, data, options.model, out);
  await printResult(summary, formatTraining(summary), data.table.notes, options);
}

export function addTrain(program: Command): void {
  const command = program
    .command("train")
    .description("learn a model from a table with a column of labels")
    .argument("<data>", "a CSV or JSON Lines file, gzipped or not; - for standard input")
    .option("-o, --out <file>", "where to save the model (default: the data's name with .hbx)", parsePath)
    .option("--json", "print the summary as JSON")
    .action(train);
  addTrainingOptions(command);
  addReadOptions(command);
  addExamples(command, [
    "hyperboxes train penguins.csv --target species --out model.hbx",
    "hyperboxes train loans.csv.gz --target repaid --ignore name,phone --categorical postcode",
    "hyperboxes train no-header.csv --target 5 --model iol-gfmm",
  ]);
}
