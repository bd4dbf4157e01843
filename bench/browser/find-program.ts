import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in the environment variable `setting`, or else that of the first of `commands` on PATH. */
export function findProgram(title: string, setting: string, commands: readonly string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  const path = process.env[setting] || onPath.find((each) => existsSync(each));
  if (!path) throw new Error(`${title} is not on PATH; install it, or set ${setting} to its path`);
  return path;
}
