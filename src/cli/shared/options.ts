// The options that several commands share.

import { type Command, InvalidArgumentError, Option } from "commander";
import { MAX_WORKERS } from "../../core/limits";
import { DATE_ORDERS, DECIMAL_MARKS } from "../../csv/index";
import { isDelimiter, isEncoding } from "../../csv/validators";
import { DEFAULT_ESTIMATOR, ESTIMATORS } from "../estimators";
import { STANDARD_INPUT } from "../input/source";
import type { ColumnOptions } from "../input/training-data";
import type { RowFactOptions } from "./row-facts";

/** How the help describes an argument that is a table. */
export const DATA_FILE = "a CSV or JSON Lines file, gzipped or not";

type ClassWeights = "balanced" | readonly (readonly [name: string, weight: number])[];

export interface TrainingOptions extends ColumnOptions, RowFactOptions {
  readonly model: string;
  readonly workers?: number;
  readonly seed?: number;
  readonly classWeight?: ClassWeights;
  readonly maxBoxes?: number;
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

/** NaN unless the text is a plain decimal number, or one with a percent sign. */
function decimalOf(text: string): number {
  const [, digits, percent] = /^((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(%)?$/i.exec(text) ?? [];
  return Number(digits) / (percent ? 100 : 1);
}

function numberParser(expected: string, isValid: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (isValid(decimalOf(text))) return decimalOf(text);
    throw new InvalidArgumentError(`Expected ${expected}.`);
  };
}

export const parseProbability = numberParser("a number from 0 to 1, such as 0.25", (value) => value <= 1);
export const parseShare = numberParser(
  "a number above 0 and at most 1, such as 0.7",
  (value) => value > 0 && value <= 1,
);
export const parsePositive = numberParser("a number above 0", (value) => value > 0 && value < Infinity);

/** A class's name may hold commas, so only one that follows a weight ends an item. */
function parseClassWeights(text: string, earlier: ClassWeights = []): ClassWeights {
  if (text === "balanced" && earlier.length === 0) return text;
  const weights = text.split(/(?<==[\d.e+-]+),/).map((item) => {
    const [, name, weight] = /^(.+)=(.*)$/s.exec(item) ?? [];
    return [name, decimalOf(weight ?? "")] as const;
  });
  if (earlier !== "balanced" && weights.every(([, weight]) => weight > 0)) return [...earlier, ...weights];
  throw new InvalidArgumentError(
    'Expected either "balanced", or classes with weights above 0, such as yes=5,maybe=2.',
  );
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
  const time = new Option("--time <column>", "cross-validation tests only on later rows; never a feature");
  const model = new Option("--model <name>", "the kind of model");
  command
    .optionsGroup("Learning (columns go by name, or by number from 1; lists are a,b or repeated):")
    .addOption(target.makeOptionMandatory(needsTarget))
    .option("--ignore <columns>", "columns to leave out", collect)
    .option("--categorical <columns>", "columns of categories, even if they look like numbers", collect)
    .option("--numeric <columns>", "columns of numbers, even if they look like codes", collect)
    .option("--use <columns>", "columns to use, even if they look like identifiers", collect)
    .option("--weight <column>", "how much each row counts; never a feature")
    .option("--group <column>", "rows that cross-validation must not part; never a feature")
    .addOption(time.conflicts("group"))
    .addOption(model.choices(Object.keys(ESTIMATORS)).default(DEFAULT_ESTIMATOR))
    .option(
      "--class-weight <weights>",
      'how much each class counts: "balanced", or as in yes=5',
      parseClassWeights,
    )
    .option("--max-boxes <count>", "a limit on the model's size", wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .option("--seed <number>", "the same seed and data give the same model", parseSeed)
    .addOption(workersOption("one for each core, up to 8; none to train on a very large table"));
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
