// The checks of the options that programs give. The command line checks its own.

import { integerIn, isRecord, listOf, oneOf, text, type Validator, type Validators } from "../core/options";
import { DATE_ORDERS, DECIMAL_MARKS } from "../data/notation";
import type { TableOptions } from "./collector";
import type { ReadOptions } from "./options";
import type { CsvOptions } from "./read";

const flag = oneOf(true, false);
const texts = listOf(text, 0);
const count = integerIn(0, Number.MAX_SAFE_INTEGER);
const callback: Validator = { accepts: "a function", test: (value) => typeof value === "function" };
const kind = oneOf(undefined, "number", "date", "category");

export function isEncoding(label: unknown): boolean {
  try {
    return Boolean(new TextDecoder(label as string));
  } catch {
    return false;
  }
}

export function isDelimiter(value: unknown): boolean {
  return typeof value === "string" && /^[^"\r\n]$/.test(value);
}

const readValidators: Validators<ReadOptions> = {
  name: text,
  encoding: { accepts: 'an encoding, such as "windows-1252"', test: isEncoding },
  delimiter: { accepts: "one character other than a quote", test: isDelimiter },
  header: flag,
  decimal: oneOf(...DECIMAL_MARKS),
  dateOrder: oneOf(...DATE_ORDERS),
  missing: texts,
  wordOption: callback,
};

export const previewValidators: Validators<ReadOptions & { rows?: number }> = {
  ...readValidators,
  rows: count,
};

export const tableValidators: Validators<TableOptions> = {
  ...readValidators,
  target: text,
  ignore: texts,
  categorical: texts,
  numeric: texts,
  use: texts,
  setAside: {
    accepts: 'an object such as { weight: { column: "w", kind: "number" } }',
    test: (value) =>
      isRecord(value) &&
      Object.values(value).every(
        (item) =>
          isRecord(item) &&
          text.test(item.column ?? "") &&
          kind.test(item.kind) &&
          flag.test(item.optional ?? false),
      ),
  },
  model: { accepts: "a trained model", test: (value) => "constantOf" in Object(value), isHeldAsGiven: true },
  labelled: flag,
  willLearn: flag,
};

export const csvValidators: Validators<CsvOptions> = {
  ...tableValidators,
  onProgress: callback,
  signal: {
    accepts: "an AbortSignal",
    test: (value) => "throwIfAborted" in Object(value),
    isHeldAsGiven: true,
  },
  size: count,
};
