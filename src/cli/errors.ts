import { getSystemErrorMap } from "node:util";
import { HyperboxesError } from "../index";

/** An error in an input file. `place` is such as `line 3, column "age"`. */
export function inputError(source: string, place: string, problem: string): HyperboxesError {
  return new HyperboxesError(`${source}, ${place}: ${problem}`);
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** Words a failure of the operating system or of gzip for the user. Any other error comes back as it is. */
export function fileError(action: "read" | "write", path: string, error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  const { errno, syscall, code } = error as NodeJS.ErrnoException;
  if (code?.startsWith("Z_")) {
    return new HyperboxesError(`Cannot read ${path}: it is not a whole gzip file (${error.message})`);
  }
  if (errno === undefined || syscall === undefined) return error;
  const reason = code === "EISDIR" ? "it is a folder" : getSystemErrorMap().get(errno)?.[1];
  return new HyperboxesError(`Cannot ${action} ${path}: ${reason ?? error.message}`);
}
