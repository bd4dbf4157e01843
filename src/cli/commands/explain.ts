import { type Command, InvalidArgumentError } from "commander";
import { plural } from "../../core/errors";
import { MAX_ESTIMATORS } from "../../core/limits";
import { type BlendExplanation, type Cell, FhDes, HyperboxesError, type Model } from "../../index";
import { describeKind } from "../estimators";
import { openModel } from "../input/model-file";
import { type ModelInputOptions, openModelInput } from "../input/model-input";
import { jsonLine, printable } from "../output/layout";
import { print, printNotes } from "../output/terminal";
import { labelOf } from "../shared/classes";
import { addExamples, addReadOptions, collect, DATA_FILE, dataPathOf, wholeNumber } from "../shared/options";

type Span = readonly [first: number, last: number];

interface ExplainOptions extends ModelInputOptions {
  readonly rows?: readonly Span[];
  readonly boxes?: number;
  readonly label?: string;
  readonly json?: boolean;
}

function parseRows(text: string, earlier: readonly Span[] = []): Span[] {
  const spans = text.split(",").map((item): Span => {
    const [, first, last = first] = /^\s*(\d+)(?:-(\d+))?\s*$/.exec(item) ?? [];
    if (Number(first) >= 1 && Number(last) >= Number(first)) return [Number(first), Number(last)];
    throw new InvalidArgumentError("Expected numbers of data rows from 1, such as 3 or 1,5-8.");
  });
  return [...earlier, ...spans];
}

/** A program that reads the JSON finds an ensemble's fields in a blend's too, with the parts as the members. */
function withEnsembleFields(explanation: BlendExplanation) {
  const { label, parts, boxes } = explanation;
  const members = parts.map(({ shares }, member) => ({ member, shares }));
  const member = parts.findIndex(({ name }) => name === "boosted");
  return { members, ...explanation, boxes: boxes.map((box) => ({ member, label, ...box })) };
}

function explainerOf(model: Model, path: string, options: ExplainOptions): (row: Cell[]) => { text: string } {
  const asked = { maxBoxes: options.boxes, label: labelOf(options, model.classes) };
  if (model instanceof FhDes) {
    const idle = (["boxes", "label"] as const).find((name) => options[name] !== undefined);
    if (!idle) return (row) => model.explain(row);
    throw new HyperboxesError(`--${idle} has no effect on ${path}: a FhDes gives one box for each member`);
  }
  if ("parts" in model) return (row) => withEnsembleFields(model.explain(row, asked));
  if ("explain" in model) return (row) => model.explain(row, asked);
  throw new HyperboxesError(
    `${path} holds a ${describeKind(model)}, which has no boxes to explain with; expected a hyperbox model or fh-des`,
  );
}

async function explain(
  modelPath: string,
  given: string | undefined,
  options: ExplainOptions,
  command: Command,
) {
  const dataPath = dataPathOf(given, command);
  const { model } = await openModel(modelPath);
  const explainRow = explainerOf(model, modelPath, options);
  const { table, batches, convert } = await openModelInput(dataPath, model, options);
  const { rows: spans = [[1, Infinity]] } = options;
  const lastWanted = Math.max(...spans.map(([, last]) => last));
  let row = 0;
  for await (const batch of batches) {
    for (const [at, cells] of convert(batch).entries()) {
      row++;
      if (!spans.some(([first, last]) => first <= row && row <= last)) continue;
      const { line } = batch[at];
      const explanation = explainRow(cells);
      await print(
        options.json
          ? jsonLine({ row, line, ...explanation })
          : `Row ${row} (line ${line}): ${printable(explanation.text)}\n\n`,
      );
    }
    if (row >= lastWanted) break;
  }
  printNotes(table.notes);
  if (options.rows && row < lastWanted)
    throw new HyperboxesError(
      `--rows asks for row ${lastWanted}; ${table.source} has ${plural(row, "data row")}`,
    );
  process.stdin.destroy();
}

export function addExplain(program: Command): void {
  const command = program
    .command("explain")
    .description("give the reasons for each row's prediction")
    .argument("<model>", "a file saved by train")
    .argument("[data]", `${DATA_FILE} (default: standard input)`)
    .option("--rows <numbers>", "data rows to explain, from 1, such as 1,5-8 (default: all)", parseRows)
    .option("--label <class>", "the class to explain (default: each row's answer)")
    .option("--boxes <count>", "the most boxes for each answer (default: 3)", wholeNumber(0, MAX_ESTIMATORS))
    .option("--ignore <columns>", "columns to pass over when matching by position", collect)
    .option("--json", "write JSON Lines, with every part's or member's share")
    .action(explain);
  addReadOptions(command);
  addExamples(command, [
    "hyperboxes explain model.hbx new.csv --rows 3",
    "hyperboxes explain model.hbx new.csv --json > reasons.jsonl",
  ]);
}
