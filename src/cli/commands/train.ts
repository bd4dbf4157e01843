import { parse } from "node:path";
import type { Command } from "commander";
import { HyperboxesError } from "../../index";
import { ESTIMATORS } from "../estimators";
import type { ReadOptions } from "../input/table";
import { STANDARD_INPUT } from "../input/text";
import { readTrainingData } from "../input/training-data";
import { addExamples, addReadOptions, addTrainingOptions, parsePath, type TrainingOptions } from "../options";
import { checkOutput, writeAtomically } from "../output/file";
import { print, printNotes, STANDARD_OUTPUT } from "../output/terminal";
import { formatSummary, summarize } from "../output/training-summary";

interface TrainOptions extends TrainingOptions, ReadOptions {
  readonly out?: string;
  readonly json?: boolean;
}

function defaultModelPath(dataPath: string): string {
  return `${dataPath === STANDARD_INPUT ? "model" : parse(dataPath.replace(/\.gz$/i, "")).name}.hbx`;
}

async function train(dataPath: string, options: TrainOptions): Promise<void> {
  const out = options.out ?? defaultModelPath(dataPath);
  if (out === STANDARD_OUTPUT)
    throw new HyperboxesError("A model cannot go to standard output; give --out a file");
  checkOutput(out, [dataPath]);
  const data = await readTrainingData(dataPath, options);
  const model = ESTIMATORS[options.model]({ seed: options.seed, keepColumns: data.keepColumns });
  model.fit(data.X, data.y, data.fitOptions);
  await writeAtomically(out, model.save());
  const summary = summarize(model, data, options.model, out);
  printNotes(data.table.notes);
  await print(options.json ? `${JSON.stringify(summary)}\n` : formatSummary(summary));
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
