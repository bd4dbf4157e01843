// The options that several commands share.

import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_WORKERS } from "../../core/limits";
import { DATE_ORDERS, DECIMAL_MARKS } from "../../csv/index";
import { isDelimiter, isEncoding } from "../../csv/validators";
import { DEFAULT_ESTIMATOR, ESTIMATORS } from "../estimators";
import { STANDARD_INPUT } from "../input/source";
import type { ColumnOptions } from "../input/training-data";

export interface TrainingOptions extends ColumnOptions {
  readonly model: string;
  readonly workers?: number;
  readonly seed?: number;
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function parsePath(text: string): string {
  if (text === "") throw new InvalidArgumentError("Expected the name of a file.");
  return text;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

/** Standard input stands in for a file that is not named, unless it is a terminal. */
export function dataPathOf(given: string | undefined, command: Command): string {
  if (given === undefined && process.stdin.isTTY) {
    command.error("error: name a data file after the model, or pipe one in");
  }
  return given ?? STANDARD_INPUT;
}

export function workersOption(usual: string): Option {
  const description = `worker threads; the result is the same with any number (default: ${usual})`;
  return new Option("--workers <count>", description).argParser(wholeNumber(0, MAX_WORKERS));
}

function parseSeed(text: string): number {
  if (/^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a whole number, such as 7.");
}

function parseEncoding(label: string): string {
  if (isEncoding(label)) return label;
  throw new InvalidArgumentError("Expected an encoding such as utf-8, windows-1252, utf-16le or shift_jis.");
}

function parseDelimiter(text: string): string {
  if (text === "tab" || text === "\\t") return "\t";
  if (isDelimiter(text)) return text;
  throw new InvalidArgumentError('Expected one character other than a quote, or the word "tab".');
}

export function addTrainingOptions(command: Command, needsTarget = true): void {
  const target = new Option("-t, --target <column>", "the column to predict");
  const model = new Option("--model <name>", "the kind of model");
  command
    .optionsGroup("Learning (columns go by name, or by number from 1; lists are a,b or repeated):")
    .addOption(target.makeOptionMandatory(needsTarget))
    .option("--ignore <columns>", "columns to leave out", collect)
    .option("--categorical <columns>", "columns of categories, even if they look like numbers", collect)
    .option("--numeric <columns>", "columns of numbers, even if they look like codes", collect)
    .option("--use <columns>", "columns to use, even if they look like identifiers", collect)
    .addOption(model.choices(Object.keys(ESTIMATORS)).default(DEFAULT_ESTIMATOR))
    .option("--seed <number>", "the same seed and data give the same model", parseSeed)
    .addOption(workersOption("one for each core, up to 8"));
}

export function addReadOptions(command: Command): void {
  command
    .optionsGroup("Reading (needed only where a message asks for them):")
    .option("--encoding <name>", "the encoding of the text (default: utf-8)", parseEncoding)
    .option("--delimiter <character>", 'what separates the cells, such as ";" or tab', parseDelimiter)
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices(DECIMAL_MARKS))
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(DATE_ORDERS))
    .option("--missing <text>", "another spelling of a missing value (repeatable)", collect)
    .option("--header", "the first row holds column names")
    .option("--no-header", "the first row holds data");
}

export function addExamples(command: Command, examples: readonly string[]): void {
  command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  ${example}`).join("\n")}`);
}
