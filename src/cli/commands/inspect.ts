import type { Command } from "commander";
import { MAX_RULES } from "../../core/limits";
import { Notes } from "../../csv/text-table";
import { describeKind } from "../estimators";
import { type OpenedModel, openModel } from "../input/model-file";
import type { ModelInputOptions } from "../input/model-input";
import { readWholeTable } from "../input/whole-table";
import { formatFields } from "../output/layout";
import { modelFields, summarizeModel } from "../output/model-summary";
import { printResult } from "../output/terminal";
import { addExamples, addReadOptions, collect, wholeNumber } from "../shared/options";

interface InspectOptions extends ModelInputOptions {
  readonly maxRules?: number;
  readonly json?: boolean;
}

async function readRows(path: string | undefined, { model }: OpenedModel, options: InspectOptions) {
  if (path === undefined) return { X: undefined, notes: new Notes() };
  const { X, table } = await readWholeTable(path, { ...options, model });
  return { X, notes: table.notes };
}

async function inspect(
  modelPath: string,
  dataPath: string | undefined,
  options: InspectOptions,
): Promise<void> {
  const opened = await openModel(modelPath);
  const { model } = opened;
  const { X, notes } = await readRows(dataPath, opened, options);
  const summary = summarizeModel(model, describeKind(model));
  const rules = "rules" in model ? model.rules({ X, maxRules: options.maxRules }) : null;
  if (!rules) notes.add(`A ${summary.model} has no rule list, since it has no boxes with classes`);
  const ruleText = rules ? `\nRules, of which the first that holds applies:\n${rules.text}\n` : "";
  const result = { ...summary, options: { ...model.options, pool: undefined }, rules };
  await printResult(result, formatFields(modelFields(summary)) + ruleText, notes, options);
}

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("describe a saved model, and list rules that stand in for it")
    .argument("<model>", "a file saved by train")
    .argument("[data]", "rows on which to build and measure the rules (default: rows drawn from the boxes)")
    .option("--max-rules <count>", "the longest list (default: 20)", wholeNumber(1, MAX_RULES))
    .option("--ignore <columns>", "columns to pass over when matching by position", collect)
    .option("--json", "print it all as JSON")
    .action(inspect);
  addReadOptions(command);
  addExamples(command, [
    "hyperboxes inspect model.hbx",
    "hyperboxes inspect model.hbx new.csv --max-rules 5",
  ]);
}
