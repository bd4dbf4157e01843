import type { Notes } from "../../csv/text-table";
import { errorCode, fileError } from "../errors";
import { jsonLine, printable } from "./layout";

/** Thrown when nobody reads the output any more, as after `| head`. It is no failure. */
export class OutputClosed extends Error {}

/** Resolves once the text has been taken, so that a slow reader holds the writer back. */
export function print(text: string | Uint8Array, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  return new Promise((resolve, reject) => {
    stream.write(text, (error) => {
      if (!error) resolve();
      else if (errorCode(error) === "EPIPE") reject(new OutputClosed());
      else reject(fileError("write", `standard ${stream === process.stdout ? "output" : "error"}`, error));
    });
  });
}

export function printNotes(notes: Notes): void {
  for (const note of notes.list()) process.stderr.write(`note: ${printable(note)}\n`);
}

/** The notes on standard error, then the result as one JSON object or as text. */
export function printResult(
  result: object,
  text: string,
  notes: Notes,
  { json }: { json?: boolean },
  stream?: NodeJS.WriteStream,
): Promise<void> {
  printNotes(notes);
  return print(json ? jsonLine({ ...result, notes: notes.list() }) : printable(text), stream);
}
