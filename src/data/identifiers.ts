// Which values name a row instead of describing it. docs/inputs.md states the rule.

import { type Category, POOLED_CATEGORY } from "./categories";
import type { ColumnCells } from "./collect";
import { extremesOf } from "./scaling";

/** With fewer numbers than this, a column is too small to be called an identifier. */
export const LEAST_IDENTIFIERS = 20;
const LEAST_DISTINCT_TEXTS = 8;
/** Even a long tail of real categories, such as towns, has far fewer of its values only once. */
const SEEN_ONCE_SHARE = 0.85;
/** An email or web address, a telephone or account number, or a UUID. */
const PERSONAL = /.@.|:\/\/|(\d[\s().-]{0,2}){7}|[\da-f]{12}/i;
/** In a mostly distinct column, a value needs this many rows to be a category of its own. */
export const LEAST_NAMED_ROWS = 5;
/** In a random half of a file, half of the row numbers still follow on from the one before. */
const COUNTING_SHARE = 1 / 3;
/** Row numbers often begin at 101 or 1001, whereas a measurement that is swept in steps of one, such as an age, begins lower. */
const ROUND_START = 100;
/** From this many rows on, numbers that go up by one count the rows wherever they start. */
const SURELY_COUNTING = 200;
/** Whole numbers from here on may be timestamps. */
const FIRST_TIMESTAMP = 1e9;
const YEARS = [1500, 2200];
/** A few repeats do not make an identifier a feature. */
export const NEARLY_ALL = 0.98;
const IDENTIFIER_NAME =
  /(^|[\s_.-])(id|uuid|key)$|^(index|idx|row|rownames|no|nr|#|unnamed: 0|)$|(account|case|client|customer|invoice|order|passenger|patient|record|row|serial|user)[\s_.-]?(id|no|nr|num|number)$/i;
const CAMEL_CASE_ID = /[a-z]I[dD]$/;

function countsTheRows(values: Float64Array, least: number, greatest: number): boolean {
  const mayBeTime = least >= FIRST_TIMESTAMP || (least >= YEARS[0] && greatest <= YEARS[1]);
  const startsLikeCount =
    (least >= 0 && least < LEAST_IDENTIFIERS / 2) || least >= ROUND_START || values.length >= SURELY_COUNTING;
  let steps = 0;
  for (let row = 1; row < values.length; row++)
    steps += Number(Math.abs(values[row] - values[row - 1]) === 1);
  return startsLikeCount && !mayBeTime && steps >= COUNTING_SHARE * values.length;
}

/** Distinct whole numbers that are named as an identifier, or that count the rows. */
export function isNumericIdentifier(values: Float64Array, name: string | undefined): boolean {
  if (values.length < LEAST_IDENTIFIERS) return false;
  const [least, greatest] = extremesOf(values);
  if (greatest - least + 1 < NEARLY_ALL * values.length || !values.every(Number.isInteger)) return false;
  const isNamedSo = name !== undefined && (IDENTIFIER_NAME.test(name) || CAMEL_CASE_ID.test(name));
  if (!isNamedSo && !countsTheRows(values, least, greatest)) return false;
  // Different 64-bit identifiers may be rounded to one float.
  if (greatest > Number.MAX_SAFE_INTEGER) return true;
  const sorted = values.slice().sort();
  let distinct = 1;
  for (let at = 1; at < sorted.length; at++) distinct += Number(sorted[at] !== sorted[at - 1]);
  return distinct >= NEARLY_ALL * values.length;
}

/**
 * Whether the values that are seen a few times name rows, as addresses do. That may be so beside a common filler such as "none".
 * `knownCount` further values were seen before. Where the counts cannot show it, as in a tiny table or one of repeat
 * customers, the text itself can.
 */
export function isMostlyDistinct(
  { counts, presentCount }: Pick<ColumnCells, "counts" | "presentCount">,
  leastValues = LEAST_DISTINCT_TEXTS,
  knownCount = 0,
): boolean {
  const { size } = counts;
  let [seenOnce, personal] = [0, 0];
  for (const count of counts.values()) seenOnce += Number(count === 1);
  if (size >= leastValues && (size > presentCount / 2 || seenOnce >= SEEN_ONCE_SHARE * (size + knownCount)))
    return true;
  for (const [value, count] of counts)
    personal += Number(count < LEAST_NAMED_ROWS && PERSONAL.test(String(value)));
  return 2 * personal >= Math.max(1, Math.min(size + knownCount, presentCount));
}

/** The values that are common enough to be stored by name, although their column is mostly distinct. */
export function commonValues(counts: ColumnCells["counts"]): Category[] {
  const common: Category[] = [];
  for (const [value, count] of counts)
    if (count >= LEAST_NAMED_ROWS && value !== POOLED_CATEGORY) common.push(value);
  return common;
}
