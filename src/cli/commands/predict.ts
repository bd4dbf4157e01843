import { fstatSync } from "node:fs";
import { type Command, Option } from "commander";
import { MAX_COLUMNS } from "../../core/limits";
import { openModel } from "../input/model-file";
import { type ModelInputOptions, openModelInput } from "../input/model-input";
import { isStandardOutput, namedDestination, STANDARD_OUTPUT } from "../output/destination";
import { printNotes } from "../output/terminal";
import { writeOutput } from "../output/write";
import { type PredictionOptions, predictions } from "../predicting/predictions";
import { Progress } from "../progress";
import { labelOf } from "../shared/classes";
import {
  addExamples,
  addReadOptions,
  collect,
  DATA_FILE,
  dataPathOf,
  parsePath,
  parseProbability,
  wholeNumber,
  workersOption,
} from "../shared/options";

interface PredictOptions extends ModelInputOptions, PredictionOptions {
  readonly out?: string;
  readonly label?: string;
}

/** A guess at the class would flag the wrong rows without a sign of it. */
function checkLabel(
  { label, threshold, onlyFlagged, sort, top, reasons }: PredictOptions,
  command: Command,
): void {
  const flags = Object.entries({
    "--threshold": threshold,
    "--only-flagged": onlyFlagged,
    "--sort": sort,
    "--top": top,
  });
  const [needing] = flags.find(([, value]) => value !== undefined) ?? [];
  if (needing && label === undefined)
    command.error(`error: ${needing} is for one class; name it with --label`);
  if (label !== undefined && !needing && !reasons)
    command.error(
      "error: --label has no effect alone; add --threshold, --only-flagged, --sort, --top or --reasons",
    );
}

async function predict(
  modelPath: string,
  givenPath: string | undefined,
  options: PredictOptions,
  command: Command,
): Promise<void> {
  checkLabel(options, command);
  const dataPath = dataPathOf(givenPath, command);
  const out = namedDestination(options.out ?? STANDARD_OUTPUT, [modelPath, dataPath]);
  const { model } = await openModel(modelPath);
  const sought = labelOf(options, model.classes);
  const input = await openModelInput(dataPath, model, options);
  // Where the rows may reach the terminal, as through `| head`, the two would garble each other.
  const progress = new Progress(
    out.kind === "file" || (isStandardOutput(out) && fstatSync(process.stdout.fd).isFile()),
  );
  try {
    await writeOutput(out, predictions(model, input, { ...options, sought }, progress));
  } finally {
    progress.clear();
  }
  printNotes(input.table.notes);
}

function addDecisionOptions(command: Command): void {
  const confidence = new Option(
    "--min-confidence <probability>",
    "give no answer where no class reaches this",
  );
  command
    .optionsGroup("Deciding:")
    .addOption(confidence.argParser(parseProbability).conflicts("threshold"))
    .option("--label <class>", "the class that the next four and --reasons are about")
    .option("--threshold <probability>", "answer that class from this probability on", parseProbability)
    .option("--only-flagged", "write only the rows that get that class")
    .option("--sort", "write the rows by their probability of that class, the highest first")
    .option("--top <count>", "as --sort, but write only this many rows", wholeNumber(1, 2 ** 31 - 1));
}

export function addPredict(program: Command): void {
  const command = program
    .command("predict")
    .description("write a prediction for each row of a table")
    .argument("<model>", "a file saved by train")
    .argument("[data]", `${DATA_FILE} (default: standard input)`)
    .option("-o, --out <file>", "where to write (default: standard output)", parsePath)
    .option("-p, --probabilities", "add a column for each class")
    .option(
      "--reasons <count>",
      "add the columns that most favour the answer, or the class of --label",
      wholeNumber(1, MAX_COLUMNS),
    )
    .option("--novelty", "add how unlike the training rows each row is; about 1% of usual rows pass 0.99")
    .option("--keep <columns>", "columns to copy to the output, such as an identifier", collect)
    .option("--ignore <columns>", "columns to pass over when matching by position", collect)
    .option("--json", "write JSON Lines in place of CSV")
    .addOption(workersOption("0"))
    .action(predict);
  addDecisionOptions(command);
  addReadOptions(command);
  addExamples(command, [
    "hyperboxes predict model.hbx new.csv",
    "hyperboxes predict model.hbx new.csv --keep id --probabilities --out predictions.csv",
    "hyperboxes predict model.hbx new.csv --label yes --threshold 0.08 --only-flagged --sort -p --reasons 3",
    "cat new.jsonl | hyperboxes predict model.hbx --json",
  ]);
}
