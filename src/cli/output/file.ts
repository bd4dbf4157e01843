// Output files appear whole or not at all.

import { randomUUID } from "node:crypto";
import { accessSync, constants, fstatSync, realpathSync, rmSync, type Stats, statSync } from "node:fs";
import { open, rename, writeFile } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { HyperboxesError } from "../../index";
import { fileError } from "../errors";
import { STANDARD_INPUT, sourceName } from "../input/text";

type Content = Uint8Array | AsyncIterable<string>;

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const PERMISSION_BITS = 0o777;

/** A file in the current folder, named after the data, or `stem` if the data is standard input. */
export function outputNamedAfter(dataPath: string, stem: string, extension: string): string {
  return (dataPath === STANDARD_INPUT ? stem : parse(dataPath.replace(/\.gz$/i, "")).name) + extension;
}

function statIfPresent(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

function isSameFile(output: Stats, input: string): boolean {
  const stats = input === STANDARD_INPUT ? fstatSync(0) : statIfPresent(input);
  return stats?.dev === output.dev && stats.ino === output.ino;
}

/** Fails before the work is done if its result could not be written, or would replace one of its inputs. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  try {
    const existing = statIfPresent(path);
    if (existing?.isDirectory())
      throw new HyperboxesError(`Cannot write ${path}: it is a folder; name a file`);
    const input = existing?.isFile() ? inputs.find((name) => isSameFile(existing, name)) : undefined;
    if (input !== undefined) {
      throw new HyperboxesError(
        `Writing ${path} would destroy the input, ${sourceName(input)}; give another --out`,
      );
    }
    accessSync(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Runs `work`, then `cleanUp`, even if the process is told to stop in between. */
async function withCleanUp(work: () => Promise<void>, cleanUp: () => void): Promise<void> {
  const stop = (signal: NodeJS.Signals) => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.once(signal, stop);
  try {
    await work();
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    cleanUp();
  }
}

async function replace(path: string, content: Content, existing: Stats | undefined): Promise<void> {
  const temporary = join(dirname(path), `.hyperboxes-${randomUUID()}.tmp`);
  const write = async () => {
    const file = await open(temporary, "wx");
    try {
      if (existing) await file.chmod(existing.mode & PERMISSION_BITS);
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  };
  await withCleanUp(write, () => rmSync(temporary, { force: true }));
}

export async function writeAtomically(path: string, content: Content): Promise<void> {
  try {
    const existing = statIfPresent(path);
    // Renaming onto a device or a named pipe would remove it, and onto a link would cut the link.
    if (existing && !existing.isFile()) await writeFile(path, content);
    else await replace(existing ? realpathSync(path) : path, content, existing);
  } catch (error) {
    throw fileError("write", path, error);
  }
}
