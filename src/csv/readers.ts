// How one file's texts become numbers and dates.

import type { Notation } from "../data/notation";
import { DATES } from "./dates";
import type { MissingValues } from "./missing";
import { NUMBERS } from "./numbers";
import type { TextTable } from "./text-table";
import { ValueReader } from "./value-reader";

export function valueReaders(
  table: TextTable,
  missing: MissingValues,
  given: Notation,
  remembered: Notation = {},
) {
  return {
    number: new ValueReader(table, NUMBERS, missing, given.decimal, remembered.decimal),
    date: new ValueReader(table, DATES, missing, given.dateOrder, remembered.dateOrder),
  };
}

export type ValueReaders = ReturnType<typeof valueReaders>;
