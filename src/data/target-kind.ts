// Tells classes from measurements.

import { HyperboxesError } from "../core/errors";
import { numberOf } from "./cells";
import type { Label } from "./labels";
import { extremesOf } from "./scaling";

/** This many labels are classes, whatever they are and however few rows they have. */
export const FEW_CLASSES = 5;
const MANY_CLASSES = 20;
const LEAST_ROWS_PER_NUMBERED_CLASS = 5;
/** Numbered classes fill this share of their range, even where a sample lacks some of them. Amounts leave wider gaps. */
const DENSE_SHARE = 0.5;

function areDense(numbers: readonly number[]): boolean {
  const [least, greatest] = extremesOf(Float64Array.from(numbers));
  return numbers.length >= DENSE_SHARE * (greatest - least + 1);
}

/** Why the labels do not look like classes, if they do not. `numbers` has each different label's value, or NaN. */
export function reasonAgainstClasses(numbers: readonly number[], rows: number): string | undefined {
  const distinct = numbers.length;
  const counted = (noun: string) => `${distinct} different ${noun} in ${rows} rows`;
  const areMany = distinct > MANY_CLASSES;
  const areMostlyUnique = distinct > rows / 2;
  if (numbers.some(Number.isNaN))
    return areMany && areMostlyUnique ? `looks like an identifier: it has ${counted("values")}` : undefined;
  const isContinuous = numbers.every(Number.isInteger)
    ? areMany && (areDense(numbers) ? areMostlyUnique : distinct * LEAST_ROWS_PER_NUMBERED_CLASS > rows)
    : areMany || (areMostlyUnique && distinct > FEW_CLASSES);
  return isContinuous ? `looks continuous: it has ${counted("numbers")}` : undefined;
}

/** Why the labels look like measurements, if they do. With `willContinue`, a class may have few rows as yet. */
export function reasonForMeasurements(
  classes: readonly Label[],
  rows: number,
  willContinue = false,
): string | undefined {
  const numbers = classes.filter((label) => label !== null).map(numberOf);
  if (numbers.some(Number.isNaN)) return undefined;
  const hasFractions = !numbers.every(Number.isInteger);
  // Classes counted from the start may have one row each, as when an embedding shows each. So may codes in text.
  const areClassNumbers = areDense([0, ...numbers]);
  const texts = classes.filter((label) => typeof label === "string").filter((text) => /^\d+$/.test(text));
  const areCodes =
    texts.length === numbers.length &&
    (texts.length <= rows / 2 || texts.every(({ length }) => length === texts[0].length));
  if (!hasFractions && (willContinue || areClassNumbers || areCodes)) return undefined;
  return reasonAgainstClasses(numbers, rows);
}

export function refuseMeasurements(
  classes: readonly Label[],
  rows: number,
  willContinue: boolean,
  name?: string,
): void {
  const reason = reasonForMeasurements(classes, rows, willContinue);
  if (!reason) return;
  throw new HyperboxesError(
    `y ${reason}; expected classes. Cut the numbers into ranges, or if each is a class, list the target's name in the option categorical`,
    { column: name },
  );
}
