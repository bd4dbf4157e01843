// A file or standard input, as the reader takes it.

import { createReadStream, fstatSync, type Stats, statSync } from "node:fs";
import { show } from "../../core/errors";
import type { OptionWording, ReadOptions } from "../../csv/options";
import { fileError } from "../errors";

export const STANDARD_INPUT = "-";
export const GZIP_NAME = /\.gz$/i;
const CHUNK_BYTES = 2 ** 18;

export function sourceName(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

const wordAsFlag: OptionWording = (name, value) => {
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (value === false) return `--no-${flag}`;
  if (value === undefined || value === true) return `--${flag}`;
  const [text] = typeof value === "string" ? [value] : value;
  const isBare = typeof value === "string" ? /^\w[\w-]*$/.test(text) : /^\d+(,\d+)*$/.test(text);
  return `--${flag} ${isBare ? text : show(text)}`;
};

async function* readBytes(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw fileError("read", sourceName(path), error);
  }
}

/** Undefined for a pipe, and for a file that cannot be read, which the reading will report. */
export function sizeOf(path: string): number | undefined {
  let stats: Stats;
  try {
    stats = path === STANDARD_INPUT ? fstatSync(0) : statSync(path);
  } catch {
    return undefined;
  }
  return stats.isFile() ? stats.size : undefined;
}

/** The bytes, and the options with which messages speak of this file and of flags. */
export function openSource<Options extends ReadOptions>(path: string, options: Options) {
  return { bytes: readBytes(path), options: { ...options, name: sourceName(path), wordOption: wordAsFlag } };
}
