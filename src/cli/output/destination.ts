// What the value of `--out` leads to, settled before the work is done.

import { accessSync, type BigIntStats, constants, fstatSync, lstatSync, statSync, writeSync } from "node:fs";
import { parse } from "node:path";
import { HyperboxesError } from "../../index";
import { fileError } from "../errors";
import { GZIP_NAME, STANDARD_INPUT, sourceName } from "../input/source";
import { descriptorOf, followLinks } from "./links";
import { checkWritable, nameTaken, type WholeFile } from "./whole-file";

/** As the value of `--out`. */
export const STANDARD_OUTPUT = "-";

/** `name` is the user's word for it. Only a `file` is replaced; the others are written where they stand. */
export type Destination = { readonly name: string } & (
  | { readonly kind: "stream"; readonly stream: NodeJS.WriteStream }
  | { readonly kind: "open"; readonly descriptor?: number }
  | ({ readonly kind: "file" } & WholeFile)
);

/** Inode numbers on Windows do not fit a float64. */
const EXACT = { bigint: true, throwIfNoEntry: false } as const;

function isSameFile(one: BigIntStats, other: BigIntStats | undefined): boolean {
  return one.dev === other?.dev && one.ino === other.ino;
}

/** The null device may be both a stream and the output, and they still do not mix. */
function leadsTo(stream: NodeJS.WriteStream & { fd: number }, stats: BigIntStats): boolean {
  return (stream.isTTY || !stats.isCharacterDevice()) && isSameFile(stats, fstatSync(stream.fd, EXACT));
}

export function isStandardOutput(destination: Destination): boolean {
  return destination.kind === "stream" && destination.stream === process.stdout;
}

/** Whether notes and errors would land among the output's bytes. */
function mixesWithMessages(destination: Destination): boolean {
  if (destination.kind !== "stream") return false;
  return !isStandardOutput(destination) || leadsTo(process.stderr, fstatSync(1, EXACT));
}

function checkNotInput(name: string, stats: BigIntStats, inputs: readonly string[]): void {
  const statsOf = (path: string) => (path === STANDARD_INPUT ? fstatSync(0, EXACT) : statSync(path, EXACT));
  const input = inputs.find((path) => isSameFile(stats, statsOf(path)));
  if (input === undefined) return;
  const output = name === STANDARD_OUTPUT ? "standard output" : name;
  throw new HyperboxesError(
    `Writing ${output} would destroy the input, ${sourceName(input)}; give another --out`,
  );
}

function writableFile(file: WholeFile): Destination {
  checkWritable(file);
  return { kind: "file", ...file };
}

function locate(name: string, inputs: readonly string[]): Destination {
  const stats = name === STANDARD_OUTPUT ? fstatSync(1, EXACT) : statSync(name, EXACT);
  if (stats?.isDirectory() || name.endsWith("/"))
    throw new HyperboxesError(`Cannot write ${name}: it is a folder; name a file`);
  if (stats?.isFile()) checkNotInput(name, stats, inputs);
  if (name === STANDARD_OUTPUT) return { name, kind: "stream", stream: process.stdout };
  const stream = stats && [process.stdout, process.stderr].find((own) => leadsTo(own, stats));
  if (stream) return { name, kind: "stream", stream };
  if (stats) accessSync(name, constants.W_OK);
  if (stats && !stats.isFile()) return { name, kind: "open" };
  const path = followLinks(name);
  const held = descriptorOf(path);
  if (held && !held.isOwn) return { name, kind: "open" };
  if (held) {
    // Fails if the descriptor is closed, or open only for reading.
    writeSync(held.descriptor, "");
    return { name, kind: "open", descriptor: held.descriptor };
  }
  return writableFile({ name, path, replaces: "anything" });
}

/** Fails if the result could not be written, or would replace one of the command's inputs. */
export function namedDestination(name: string, inputs: readonly string[]): Destination {
  try {
    return locate(name, inputs);
  } catch (error) {
    throw fileError("write", name, error);
  }
}

/** A new file in the current folder, named after the data, or `stem` if the data is standard input. */
export function defaultDestination(dataPath: string, stem: string, extension: string): Destination {
  const name = (dataPath === STANDARD_INPUT ? stem : parse(dataPath.replace(GZIP_NAME, "")).name) + extension;
  try {
    if (lstatSync(name, EXACT)) throw nameTaken(name);
    return writableFile({ name, path: name, replaces: "nothing" });
  } catch (error) {
    throw fileError("write", name, error);
  }
}

/** A model must have its destination to itself. Returns the stream that is left for the summary. */
export function summaryStreamBeside(destination: Destination): NodeJS.WriteStream {
  if (mixesWithMessages(destination) || (destination.kind === "stream" && destination.stream.isTTY)) {
    throw new HyperboxesError("A model cannot go to a terminal, or where messages go; give --out a file");
  }
  return isStandardOutput(destination) ? process.stderr : process.stdout;
}
