#!/usr/bin/env node
import { inspect } from "node:util";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { HyperboxesError } from "../../index";
import { printable } from "../output/layout";
import { OutputClosed } from "../output/terminal";
import { addExamples } from "../shared/options";
import { addEvaluate } from "./evaluate";
import { addExplain } from "./explain";
import { addInspect } from "./inspect";
import { addPredict } from "./predict";
import { addReport } from "./report";
import { addTrain } from "./train";
import { addUpdate } from "./update";

const EXIT = { success: 0, badInput: 1, badUsage: 2, bug: 70 };
const COMMANDS = [addTrain, addPredict, addEvaluate, addUpdate, addExplain, addInspect, addReport];

function createProgram(): Command {
  const program = new Command("hyperboxes")
    .description("Classify tables with hyperboxes.")
    .version(version)
    .showHelpAfterError("(add --help for the options and examples)")
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program);
  addExamples(program, [
    "hyperboxes train data.csv --target species --out model.hbx",
    "hyperboxes predict model.hbx new.csv",
    "hyperboxes explain model.hbx new.csv --rows 1",
    "hyperboxes report data.csv --target species",
  ]);
  return program;
}

/** Tells the user what went wrong, and returns the exit code. */
function report(error: unknown): number {
  if (error instanceof OutputClosed) return EXIT.success;
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.badUsage;
  if (error instanceof HyperboxesError) {
    console.error(`error: ${printable(error.message)}`);
    return EXIT.badInput;
  }
  console.error(
    "error: this is a bug in hyperboxes; please report it with the lines below\n",
    printable(inspect(error)),
  );
  return EXIT.bug;
}

// print() hears of a failed write through its callback; unheard, the event would also crash the process.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
  // A pipe that is still open would keep the process waiting.
  process.stdin.destroy();
}
