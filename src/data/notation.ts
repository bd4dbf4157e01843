import { isRecord, type Validator } from "../core/options";

export const DECIMAL_MARKS = ["point", "comma"] as const;
export const DATE_ORDERS = ["day-first", "month-first"] as const;

export type DecimalMark = (typeof DECIMAL_MARKS)[number];
export type DateOrder = (typeof DATE_ORDERS)[number];

/** How a file writes numbers and dates, as far as its cells show. */
export interface Notation {
  readonly decimal?: DecimalMark;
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
