import { HyperboxesError } from "../core/errors";

/** Quoted text is matched so that it can be skipped: it is the caller's own data. */
const QUOTE_OR_ROW = /"(?:[^"\\]|\\.)*"|\brow (\d+)/g;

/** Runs `action`, and puts its input errors in the terms of the outer call. */
export function rewordErrors<Result>(action: () => Result, reword: (message: string) => string): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof HyperboxesError ? new HyperboxesError(reword(error.message)) : error;
  }
}

/** Runs `action` on a part of a table, whose row i is row `rows[i]` of the whole. */
export function withOuterRows<Result>(rows: ArrayLike<number>, action: () => Result): Result {
  return rewordErrors(action, (message) =>
    message.replace(QUOTE_OR_ROW, (match, row?: string) => (row ? `row ${rows[Number(row)]}` : match)),
  );
}
