import { isRecord, type Validator } from "../core/options";

/** The values of the option `decimal`. */
export const DECIMAL_MARKS = ["point", "comma"] as const;
/** The values of the option `dateOrder`. */
export const DATE_ORDERS = ["day-first", "month-first"] as const;

/** Whether one and a half is written `1.5` or `1,5`. */
export type DecimalMark = (typeof DECIMAL_MARKS)[number];
/** Whether `01/02/2024` is in February or in January. */
export type DateOrder = (typeof DATE_ORDERS)[number];

/** How a file writes numbers and dates, as far as its cells show. */
export interface Notation {
  /** The mark before the decimals of a number. */
  readonly decimal?: DecimalMark;
  /** The order of day and month in a date. */
  readonly dateOrder?: DateOrder;
}

function isAmong(choices: readonly unknown[], value: unknown): boolean {
  return value === undefined || choices.includes(value);
}

export const notationValidator: Validator = {
  accepts: 'an object such as { decimal: "comma", dateOrder: "day-first" }',
  test: (value) =>
    isRecord(value) && isAmong(DECIMAL_MARKS, value.decimal) && isAmong(DATE_ORDERS, value.dateOrder),
};
