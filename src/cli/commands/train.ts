import type { Command } from "commander";
import type { ReadOptions } from "../../csv/options";
import { defaultDestination, namedDestination, summaryStreamBeside } from "../output/destination";
import { formatTraining, summarizeTraining } from "../output/model-summary";
import { printResult } from "../output/terminal";
import { writeOutput } from "../output/write";
import { readDataToLearn, trainModel } from "../shared/learning";
import {
  addExamples,
  addReadOptions,
  addTrainingOptions,
  DATA_FILE,
  parsePath,
  type TrainingOptions,
} from "../shared/options";

interface TrainOptions extends TrainingOptions, ReadOptions {
  readonly out?: string;
  readonly json?: boolean;
}

async function train(dataPath: string, options: TrainOptions): Promise<void> {
  const out = options.out
    ? namedDestination(options.out, [dataPath])
    : defaultDestination(dataPath, "model", ".hbx");
  const summaryStream = summaryStreamBeside(out);
  const data = await readDataToLearn(dataPath, options);
  const model = await trainModel(data, options);
  await writeOutput(out, [model.save()]);
  const summary = summarizeTraining(model, data, options.model, out.name);
  await printResult(summary, formatTraining(summary), data.table.notes, options, summaryStream);
}

export function addTrain(program: Command): void {
  const command = program
    .command("train")
    .description("learn a model from a table with a column of labels")
    .argument("<data>", `${DATA_FILE}; - for standard input`)
    .option(
      "-o, --out <file>",
      "where to save the model (default: the data's name with .hbx, if free)",
      parsePath,
    )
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
