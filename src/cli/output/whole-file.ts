// Regular files appear whole or not at all: a temporary file is written beside them, then renamed.

import { createHash, randomUUID } from "node:crypto";
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { HyperboxesError } from "../../index";
import { errorCode } from "../errors";

export interface WholeFile {
  /** The user's word for it. */
  readonly name: string;
  /** Not a link. */
  readonly path: string;
  /** What may be at `path` when the new file takes its place: bytes stand for a file that still holds them. */
  readonly replaces: "anything" | "nothing" | Uint8Array;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const PERMISSION_BITS = 0o777;

export function nameTaken(name: string): HyperboxesError {
  return new HyperboxesError(`${name} already exists; give --out ${name} to replace it, or another name`);
}

function changedMeanwhile(name: string): HyperboxesError {
  return new HyperboxesError(
    `Another command wrote to ${name} while this one ran, so this one saved nothing; run it again`,
  );
}

/** Shared by all temporary files for `path`. The name is hashed since it may already be as long as names get. */
function temporaryPrefix(path: string): string {
  return `.hyperboxes-${createHash("sha256").update(basename(path)).digest("hex").slice(0, 16)}-`;
}

function temporaryFor(path: string): string {
  return join(dirname(path), `${temporaryPrefix(path)}${randomUUID()}.tmp`);
}

/** Creates `temporary` with the owner, group and permissions of the file that it will replace. */
function createLike({ name, path }: WholeFile, temporary: string): number {
  const existing = statSync(path, { throwIfNoEntry: false });
  const descriptor = openSync(temporary, "wx", existing && 0o600);
  if (!existing) return descriptor;
  try {
    const { uid, gid } = fstatSync(descriptor);
    if (uid !== existing.uid || gid !== existing.gid) fchownSync(descriptor, existing.uid, existing.gid);
    fchmodSync(descriptor, existing.mode & PERMISSION_BITS);
    return descriptor;
  } catch (error) {
    closeSync(descriptor);
    if (errorCode(error) !== "EPERM") throw error;
    throw new HyperboxesError(`Cannot replace ${name} and keep its owner and group; give another --out`);
  }
}

/** Permissions alone do not tell whether a file can be made, so this makes one. */
export function checkWritable(file: WholeFile): void {
  const probe = `${temporaryFor(file.path)}.probe`;
  try {
    closeSync(createLike(file, probe));
  } finally {
    rmSync(probe, { force: true });
  }
}

/**
 * Of two writers that both find the old bytes, the later to create its temporary file removes the other's
 * here, so they cannot both rename. Unlike a lock, what a killed writer leaves holds nobody up.
 */
function removeRivals(path: string, temporary: string): void {
  const prefix = temporaryPrefix(path);
  for (const entry of readdirSync(dirname(path))) {
    if (entry.startsWith(prefix) && entry !== basename(temporary))
      rmSync(join(dirname(path), entry), { force: true });
  }
}

function moveIntoPlace({ name, path, replaces }: WholeFile, temporary: string): void {
  try {
    // Creating a file exclusively claims its name, even where there are no hard links.
    if (replaces === "nothing") closeSync(openSync(path, "wx"));
    else if (replaces !== "anything") {
      removeRivals(path, temporary);
      if (!readFileSync(path).equals(replaces)) throw changedMeanwhile(name);
    }
    renameSync(temporary, path);
  } catch (error) {
    if (errorCode(error) === "EEXIST") throw nameTaken(name);
    throw errorCode(error) === "ENOENT" ? changedMeanwhile(name) : error;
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

export function writeWholeFile(file: WholeFile, fill: (descriptor: number) => Promise<void>): Promise<void> {
  const temporary = temporaryFor(file.path);
  const write = async () => {
    const descriptor = createLike(file, temporary);
    try {
      await fill(descriptor);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    moveIntoPlace(file, temporary);
  };
  return withCleanUp(write, () => rmSync(temporary, { force: true }));
}
