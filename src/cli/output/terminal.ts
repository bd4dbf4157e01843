import { errorCode, fileError } from "../errors";
import type { Notes } from "../input/table";
import { printable } from "./layout";

/** As the value of `--out`. */
export const STANDARD_OUTPUT = "-";

/** Thrown when nobody reads the output any more, as after `| head`. It is no failure. */
export class OutputClosed extends Error {}

/** Resolves once the text has been taken, so that a slow reader holds the writer back. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error) => {
      if (!error) resolve();
      else if (errorCode(error) === "EPIPE") reject(new OutputClosed());
      else reject(fileError("write", "standard output", error));
    });
  });
}

export function printNotes(notes: Notes): void {
  for (const note of notes.list()) process.stderr.write(`note: ${note}\n`);
}

/** The notes on standard error, then the result as one JSON object or as text. */
export function printResult(
  result: object,
  text: string,
  notes: Notes,
  { json }: { json?: boolean },
): Promise<void> {
  printNotes(notes);
  return print(json ? `${JSON.stringify({ ...result, notes: notes.list() })}\n` : printable(text));
}
