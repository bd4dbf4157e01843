import { fstatSync } from "node:fs";
import type { Command } from "commander";
import { show } from "../../core/errors";
import { cellAt, requireColumns } from "../../csv/text-table";
import { type Cell, HyperboxesError, type Label, type Model } from "../../index";
import { openModel } from "../input/model-file";
import { type ModelInput, type ModelInputOptions, openModelInput } from "../input/model-input";
import { formatCsv } from "../output/csv";
import { isStandardOutput, namedDestination, STANDARD_OUTPUT } from "../output/destination";
import { jsonLine } from "../output/layout";
import { printNotes } from "../output/terminal";
import { writeOutput } from "../output/write";
import { Progress } from "../progress";
import {
  addExamples,
  addReadOptions,
  collect,
  dataPathOf,
  parsePath,
  workersOption,
} from "../shared/options";

/** Rows times classes in one step, so that memory stays bounded with many classes. */
const STEP_SCORES = 2 ** 18;
/** The library computes in float32, so further digits would be noise. */
const PROBABILITY_SCALE = 1e7;

interface PredictOptions extends ModelInputOptions {
  readonly out?: string;
  readonly keep?: readonly string[];
  readonly probabilities?: boolean;
  readonly json?: boolean;
  readonly workers?: number;
}

interface Answers {
  readonly labels: readonly Label[];
  readonly probabilities?: readonly number[][];
}

/** The probabilities name the label, so only ties need a second pass, for the model's own rule. */
async function answerWithProbabilities(
  model: Model,
  X: readonly Cell[][],
  workers?: number,
): Promise<Answers> {
  const scores = workers ? await model.predictProbaAsync(X, { workers }) : model.predictProba(X);
  const winners = scores.map((row) => {
    const best = Math.max(...row);
    return row.indexOf(best) === row.lastIndexOf(best) ? row.indexOf(best) : null;
  });
  const tieLabels = model.predict(X.filter((_, row) => winners[row] === null));
  let tie = 0;
  return {
    labels: winners.map((winner) => (winner === null ? tieLabels[tie++] : model.classes[winner])),
    probabilities: scores.map((row) => row.map((p) => Math.round(p * PROBABILITY_SCALE) / PROBABILITY_SCALE)),
  };
}

function outputNames(model: Model, keptNames: readonly string[], options: PredictOptions): string[] {
  const probabilityNames = options.probabilities
    ? model.classes.map((label) => `probability_${label ?? ""}`)
    : [];
  const clash = keptNames.find((name) => name === "prediction" || probabilityNames.includes(name));
  if (clash !== undefined) {
    throw new HyperboxesError(
      `--keep: the output has its own column ${show(clash)}; rename the one in the file`,
    );
  }
  return ["prediction", ...keptNames, ...probabilityNames];
}

function formatJsonLines(names: readonly string[], rows: readonly unknown[][]): string {
  const toRecord = (cells: unknown[]) => Object.fromEntries(names.map((name, at) => [name, cells[at]]));
  return rows.map((cells) => jsonLine(toRecord(cells))).join("");
}

async function* predictions(
  model: Model,
  input: ModelInput,
  options: PredictOptions,
  progress: Progress,
): AsyncGenerator<string> {
  const { workers } = options;
  const { table } = input;
  const kept = requireColumns(table, "keep", options.keep);
  const keptNames = kept.map((column) => table.names?.[column] ?? `column_${column + 1}`);
  const names = outputNames(model, keptNames, options);
  const format = (rows: unknown[][]) => (options.json ? formatJsonLines(names, rows) : formatCsv(rows));
  // Alone on its line, an empty cell would read as no row at all.
  const lineOf = new Map(model.classes.map((label) => [label, format([[label]]).replace(/^\n$/, '""\n')]));
  const stepRows = Math.ceil(STEP_SCORES / model.classes.length);
  // The header waits for the first rows, so that a file which fails at once prints nothing.
  let header = options.json ? "" : formatCsv([names]);
  for await (const batch of input.batches) {
    const batchX = input.convert(batch);
    if (batch.length > 0) progress.show(`Predicting line ${batch[0].line}`);
    for (let start = 0; start < batch.length; start += stepRows) {
      const X = batchX.slice(start, start + stepRows);
      const answers: Answers = options.probabilities
        ? await answerWithProbabilities(model, X, workers)
        : { labels: workers ? await model.predictAsync(X, { workers }) : model.predict(X) };
      const rowAt = (label: Label, at: number) => [
        label,
        ...kept.map((column) => cellAt(batch[start + at], column)),
        ...(answers.probabilities?.[at] ?? []),
      ];
      const { labels } = answers;
      yield header +
        (names.length === 1 ? labels.map((label) => lineOf.get(label)).join("") : format(labels.map(rowAt)));
      header = "";
    }
  }
  yield header;
}

async function predict(
  modelPath: string,
  givenPath: string | undefined,
  options: PredictOptions,
  command: Command,
): Promise<void> {
  const dataPath = dataPathOf(givenPath, command);
  const out = namedDestination(options.out ?? STANDARD_OUTPUT, [modelPath, dataPath]);
  const { model } = await openModel(modelPath);
  const input = await openModelInput(dataPath, model, options);
  // Where the rows may reach the terminal, as through `| head`, the two would garble each other.
  const progress = new Progress(
    out.kind === "file" || (isStandardOutput(out) && fstatSync(process.stdout.fd).isFile()),
  );
  try {
    await writeOutput(out, predictions(model, input, options, progress));
  } finally {
    progress.clear();
  }
  printNotes(input.table.notes);
}

export function addPredict(program: Command): void {
  const command = program
    .command("predict")
    .description("write a prediction for each row of a table")
    .argument("<model>", "a file saved by train")
    .argument("[data]", "a CSV or JSON Lines file, gzipped or not (default: standard input)")
    .option("-o, --out <file>", "where to write (default: standard output)", parsePath)
    .option("-p, --probabilities", "add a column for each class")
    .option("--keep <columns>", "columns to copy to the output, such as an identifier", collect)
    .option("--ignore <columns>", "columns to pass over when matching by position", collect)
    .option("--json", "write JSON Lines in place of CSV")
    .addOption(workersOption("0"))
    .action(predict);
  addReadOptions(command);
  addExamples(command, [
    "hyperboxes predict model.hbx new.csv",
    "hyperboxes predict model.hbx new.csv --keep id --probabilities --out predictions.csv",
    "cat new.jsonl | hyperboxes predict model.hbx --json",
  ]);
}
