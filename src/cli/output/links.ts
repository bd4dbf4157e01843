// Where a name leads through symbolic links.

import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";

const DESCRIPTOR = /^\/(?:dev|proc\/(\d+)(?:\/task\/\d+)?)\/fd\/(\d+)$/;

/** For a path such as /dev/fd/3, which stands for a file that a process holds open. */
export function descriptorOf(path: string): { isOwn: boolean; descriptor: number } | undefined {
  const [, pid, descriptor] = DESCRIPTOR.exec(path) ?? [];
  if (descriptor === undefined) return undefined;
  return { isOwn: pid === undefined || Number(pid) === process.pid, descriptor: Number(descriptor) };
}

/** Unlike `realpath`, it stops at a descriptor, and the file need not exist. The links must not form a loop. */
export function followLinks(name: string): string {
  const folder = realpathSync.native(dirname(name));
  const path = join(folder, basename(name));
  if (descriptorOf(path) || !lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = readlinkSync(path);
  // `join` would cancel a ".." against a folder that is itself a link.
  return followLinks(isAbsolute(target) ? target : folder + sep + target);
}
