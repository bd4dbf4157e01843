import type { Command } from "commander";
import { MAX_RULES } from "../../core/limits";
import { Notes } from "../../csv/text-table";
import type { Cell, Label, Model } from "../../index";
import { describeKind } from "../estimators";
import { type OpenedModel, openModel } from "../input/model-file";
import type { ModelInputOptions } from "../input/model-input";
import { readWholeTable } from "../input/whole-table";
import { formatFields } from "../output/layout";
import { modelFields, summarizeModel } from "../output/model-summary";
import { printResult } from "../output/terminal";
import { classNamed } from "../shared/classes";
import { addExamples, addReadOptions, collect, wholeNumber } from "../shared/options";
import { isTrainingData } from "../shared/scoring";

interface InspectOptions extends ModelInputOptions {
  readonly maxRules?: number;
  readonly json?: boolean;
}

/** The labels, if every row has one of the model's classes. */
function labelsIn(cells: readonly Cell[], { classes }: Model): Label[] | undefined {
  const labelOf = new Map([...new Set(cells)].map((cell) => [cell, classNamed(String(cell ?? ""), classes)]));
  const y = cells.flatMap((cell) => labelOf.get(cell) ?? []);
  return y.length > 1 && y.length === cells.length ? y : undefined;
}

async function readRows(path: string | undefined, { model }: OpenedModel, options: InspectOptions) {
  if (path === undefined) return { rows: {}, notes: new Notes() };
  const label = { column: model.targetName ?? undefined, kind: "category", optional: true } as const;
  const { X, table, setAside } = await readWholeTable(path, { ...options, model, setAside: { label } });
  const y = labelsIn(setAside.label ?? [], model);
  // Against labels that the model has learnt, the rules would look better than they are.
  return { rows: { X, y: y && isTrainingData(model, { X, y }) ? undefined : y }, notes: table.notes };
}

async function inspect(
  modelPath: string,
  dataPath: string | undefined,
  options: InspectOptions,
): Promise<void> {
  const opened = await openModel(modelPath);
  const { model } = opened;
  const { rows, notes } = await readRows(dataPath, opened, options);
  const summary = summarizeModel(model, describeKind(model));
  const rules = "rules" in model ? model.rules({ ...rows, maxRules: options.maxRules }) : null;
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
