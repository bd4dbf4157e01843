import type { Command } from "commander";
import { plural, showList } from "../../core/errors";
import { percent } from "../../core/wording";
import { type Drift, HyperboxesError, type Model } from "../../index";
import { describeKind } from "../estimators";
import { type LabelledOptions, readLabelledData } from "../input/labelled-input";
import { openModel } from "../input/model-file";
import { type Destination, namedDestination, summaryStreamBeside } from "../output/destination";
import { formatFields } from "../output/layout";
import { followLinks } from "../output/links";
import { rowsText } from "../output/model-summary";
import { printResult } from "../output/terminal";
import { writeOutput } from "../output/write";
import { withProgress } from "../progress";
import { addExamples, addReadOptions, collect, DATA_FILE, parsePath } from "../shared/options";
import { settingAside, weightingOf } from "../shared/row-facts";

interface UpdateOptions extends LabelledOptions {
  readonly out?: string;
  readonly json?: boolean;
  readonly keepRows?: boolean;
  readonly weight?: string;
}

/** In place, only the model that was read may be replaced, or another command's learning would be lost. */
function destinationOf(out: string, modelPath: string, dataPath: string, bytes: Uint8Array): Destination {
  const destination = namedDestination(out, [dataPath]);
  if (destination.kind === "file")
    return destination.path === followLinks(modelPath) ? { ...destination, replaces: bytes } : destination;
  if (out === modelPath) throw new HyperboxesError(`Cannot replace ${modelPath} in place; give --out a file`);
  // What is not replaced is added to, so it must not be the model either.
  return namedDestination(out, [modelPath]);
}

function driftOf(model: Model): Drift | null {
  return "drift" in model ? model.drift : null;
}

function driftText({ since, foundAt }: Drift): string {
  return `found: about the last ${plural(foundAt - since, "row")} contradict the earlier ones, which were forgotten`;
}

async function update(modelPath: string, dataPath: string, options: UpdateOptions): Promise<void> {
  const { out = modelPath } = options;
  const opened = await openModel(modelPath);
  const destination = destinationOf(out, modelPath, dataPath, opened.bytes);
  const summaryStream = summaryStreamBeside(destination);
  const { model } = opened;
  if (!("partialFit" in model)) {
    throw new HyperboxesError(
      `${modelPath} holds a ${describeKind(model)}, which cannot continue learning; train it again on all rows`,
    );
  }
  const data = await readLabelledData(dataPath, opened, settingAside(options), true);
  const { X, y, table, unlabelledRows } = data;
  const [classesBefore, boxesBefore, driftBefore] = [model.classes, model.boxCount, driftOf(model)];
  await withProgress("Learning", {}, async () => model.partialFit(X, y, weightingOf(data)));
  await writeOutput(destination, [model.save({ keptRows: options.keepRows ?? false })]);
  const newClasses = model.classes.filter((label) => !classesBefore.includes(label));
  const drift = driftOf(model)?.count === driftBefore?.count ? null : driftOf(model);
  const outOfBag = "outOfBag" in model ? model.outOfBag : null;
  const summary = {
    out,
    rows: y.length,
    unlabelledRows,
    newClasses,
    drift,
    outOfBag,
    boxesBefore,
    boxes: model.boxCount,
  };
  const text = formatFields([
    ["Rows", rowsText(summary)],
    ["New classes", showList(newClasses)],
    ["Drift", drift ? driftText(drift) : ""],
    [
      "Accuracy",
      outOfBag
        ? `${percent(outOfBag.accuracy)} on ${plural(outOfBag.rows, "row")} that it had not learnt`
        : "",
    ],
    ["Boxes", `${summary.boxes}, from ${boxesBefore}`],
    ["Saved to", out],
  ]);
  await printResult(summary, text, table.notes, options, summaryStream);
}

export function addUpdate(program: Command): void {
  const command = program
    .command("update")
    .description("continue a model's learning with more labelled rows")
    .argument("<model>", "a file saved by train")
    .argument("<data>", `${DATA_FILE}; - for standard input`)
    .option("-o, --out <file>", "where to save the model (default: in place)", parsePath)
    .option("-t, --target <column>", "the column of labels (default: the one that train was given)")
    .option("--ignore <columns>", "columns to pass over when matching by position", collect)
    .option("--weight <column>", "how much each row counts")
    .option("--keep-rows", "write a checkpoint, which holds training rows and so learns on better")
    .option("--json", "print the summary as JSON")
    .action(update);
  addReadOptions(command);
  addExamples(command, [
    "hyperboxes update model.hbx march.csv",
    "hyperboxes update model.hbx march.csv --out model-march.hbx",
  ]);
}
