import { HyperboxesError } from "../core/errors";
import type { OptionWording } from "./options";

/** What every message about a file needs. */
export interface Origin {
  /** The file, as messages name it. */
  readonly source: string;
  readonly wordOption: OptionWording;
}

/** A fault at one place in a file. */
export class CsvError extends HyperboxesError {
  constructor(
    message: string,
    /** The line of the file, from 1, counting blank lines too. */
    readonly line: number,
    column?: string,
  ) {
    super(message, { column });
  }
}

export function lineError({ source }: Origin, line: number, problem: string): CsvError {
  return new CsvError(`${source}, line ${line}: ${problem}`, line);
}
