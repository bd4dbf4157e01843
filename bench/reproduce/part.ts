import type { Output } from "./output";

export interface Measured<Result> {
  readonly name: string;
  readonly result: Result;
}

/** One experiment. Each of its sets is measured in some worker, so a result must be plain data. */
export interface Part<Result = unknown> {
  setNames(folder: string): string[];
  measure(folder: string, name: string): Result;
  report(measured: readonly Measured<Result>[], output: Output, folder: string): void;
}
