// Tells classes from measurements.

import { HyperboxesError } from "../core/errors";
import { numberOf } from "./cells";
import type { Label } from "./labels";

const MANY_CLASSES = 20;
const LEAST_ROWS_PER_NUMBERED_CLASS = 5;

export interface LabelCounts {
  /** The number of different labels. */
  readonly distinct: number;
  readonly rows: number;
  readonly areNumbers: boolean;
  readonly hasFractions: boolean;
}

/** Why such labels do not look like classes, if they do not. */
export function reasonAgainstClasses({
  distinct,
  rows,
  areNumbers,
  hasFractions,
}: LabelCounts): string | undefined {
  const counted = (noun: string) => `${distinct} different ${noun} in ${rows} rows`;
  const areMany = distinct > MANY_CLASSES;
  const areMostlyUnique = distinct > rows / 2;
  if (!areNumbers)
    return areMany && areMostlyUnique ? `looks like an identifier: it has ${counted("values")}` : undefined;
  const isContinuous = hasFractions
    ? areMany || (areMostlyUnique && distinct > LEAST_ROWS_PER_NUMBERED_CLASS)
    : areMany && distinct * LEAST_ROWS_PER_NUMBERED_CLASS > rows;
  return isContinuous ? `looks continuous: it has ${counted("numbers")}` : undefined;
}

/** With `willContinue`, more rows are coming, so a class may have few as yet. */
export function refuseMeasurements(
  classes: readonly Label[],
  rows: number,
  willContinue: boolean,
  name?: string,
): void {
  const numbers = classes.filter((label) => label !== null).map(numberOf);
  if (numbers.some(Number.isNaN)) return;
  const hasFractions = !numbers.every(Number.isInteger);
  // Class numbers may have few rows each, as when each class is shown by a few embeddings. So may codes in text.
  const areClassNumbers = numbers.every((number) => number >= 0 && number <= numbers.length);
  const areDigits = classes.every(
    (label) => label === null || (typeof label === "string" && !label.includes(".")),
  );
  if (!hasFractions && (willContinue || areClassNumbers || areDigits)) return;
  const reason = reasonAgainstClasses({ distinct: numbers.length, rows, areNumbers: true, hasFractions });
  if (!reason) return;
  throw new HyperboxesError(
    `y ${reason}; expected classes. Cut the numbers into ranges, or if each is a class, list the target's name in the option categorical`,
    { column: name },
  );
}
