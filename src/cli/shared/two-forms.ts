// `evaluate` and `report` take either a saved model and a labelled file, or a labelled file alone.

import type { Command } from "commander";
import type { ReadOptions } from "../../csv/options";
import { addReadOptions, addTrainingOptions, DATA_FILE, type TrainingOptions, wholeNumber } from "./options";
import { type ScoringOptions, USUAL_FOLDS } from "./scoring";

const MOST_FOLDS = 1000;
const ONLY_FOR_LEARNING = [
  "model",
  "categorical",
  "numeric",
  "use",
  "seed",
  "folds",
  "group",
  "time",
  "class-weight",
  "max-boxes",
];

/** With a saved model, `target` may be absent. */
export type TwoFormOptions = TrainingOptions & ScoringOptions & ReadOptions & { readonly json?: boolean };

/** `addOwnOptions` adds those that the help lists before the options for reading. */
export function addTwoForms(command: Command, addOwnOptions?: (command: Command) => void): void {
  command
    .usage("[options] [model] <data>")
    .argument("<model>", "a file saved by train; leave it out to learn from the data")
    .argument("[data]", `${DATA_FILE}, with labels; - for standard input`)
    .option("--label <class>", "the class to find (default: the rarer of two)");
  addTrainingOptions(command, false);
  command.option(
    "--folds <count>",
    `for cross-validation (default: ${USUAL_FOLDS})`,
    wholeNumber(2, MOST_FOLDS),
  );
  addOwnOptions?.(command);
  addReadOptions(command);
}

/** Refuses options that the chosen form would pass over. */
export function chooseForm(command: Command): { modelPath?: string; dataPath: string } {
  const [first, second] = command.args;
  if (second !== undefined) {
    const idle = command.options.find(
      (option) =>
        ONLY_FOR_LEARNING.includes(option.name()) &&
        command.getOptionValueSource(option.attributeName()) === "cli",
    );
    if (idle)
      command.error(`error: ${idle.long} has no effect on a saved model; drop it, or give only the data`);
    return { modelPath: first, dataPath: second };
  }
  if (/\.hbx(\.gz)?$/i.test(first)) command.error("error: name a labelled data file after the model");
  if (command.getOptionValue("target") === undefined)
    command.error("error: give --target to learn from the data, or name a saved model before it");
  return { dataPath: first };
}
