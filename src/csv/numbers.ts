// Numbers as spreadsheets and people write them.

import { DECIMAL_MARKS, type DecimalMark } from "../data/notation";
import { areLongDigits } from "../data/written-values";
import type { ValueFormat } from "./value-reader";

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/;
const FULL_WIDTH = /[！-～]/g;
/** A sign such as € or R$, or a code before or after an amount with cents. Without cents, "SKU 120" would be an amount. */
const CURRENCY =
  /^([+-]?)(?:[A-Z]{0,2}\p{Sc}\s*|[A-Z]{3}\s(?=.*[.,]\d\d$))|\s?\p{Sc}$|(?<=[.,]\d\d)\s[A-Z]{3}$/u;

function pattern(decimal: string, group: string): RegExp {
  const grouped = `[1-9]\\d{0,2}(?:[${group}\\s'’]\\d{3})+|[1-9]\\d?(?:[${group}]\\d\\d)+[${group}]\\d{3}`;
  return new RegExp(
    `^([+-]?)(?=[${decimal}]?\\d)(${grouped}|\\d*)(?:[${decimal}](\\d*))?(?:[eE]([+-]?\\d+))?(\\s?%)?$`,
  );
}

const PATTERNS: Record<DecimalMark, RegExp> = { point: pattern(".", ","), comma: pattern(",", ".") };

/** Up to here, digits and powers of ten are exact in float64, so their quotient is rounded correctly. */
const EXACT_DIGITS = 15;
const ZERO = "0".charCodeAt(0);

/** The usual cell, such as -12.5, read much faster than by `Number`. NaN for any other. */
function parseShort(text: string, mark: DecimalMark): number {
  const markDigit = (mark === "point" ? "." : ",").charCodeAt(0) - ZERO;
  if (text.length > EXACT_DIGITS + 2) return Number.NaN;
  const start = text[0] === "-" ? 1 : 0;
  let digits = 0;
  let divisor = 0;
  for (let at = start; at < text.length; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      divisor *= 10;
    } else if (digit === markDigit && divisor === 0) divisor = 1;
    else return Number.NaN;
  }
  const count = text.length - start - Math.sign(divisor);
  if (count === 0 || count > EXACT_DIGITS) return Number.NaN;
  return (start === 1 ? -digits : digits) / (divisor || 1);
}

/** NaN if the text is not a finite number with this decimal mark. */
export function parseNumber(text: string, mark: DecimalMark): number {
  const short = parseShort(text, mark);
  if (!Number.isNaN(short) || text === "") return short;
  const value = mark === "point" && PLAIN.test(text) ? Number(text) : parseFormatted(text, mark);
  return Number.isFinite(value) ? value : Number.NaN;
}

function parseFormatted(text: string, mark: DecimalMark): number {
  const narrow = text.replace(FULL_WIDTH, (wide) => wide.normalize("NFKC"));
  // Accounts put a negative amount in brackets, or its minus last.
  const signed = narrow
    .replace(/^\((.+)\)$/, "-$1")
    .replace(/^(.+[.,]\d+)-$/, "-$1")
    .replace(/^[−–]/, "-");
  const parts = PATTERNS[mark].exec(signed.replace(CURRENCY, "$1"));
  if (!parts) return Number.NaN;
  const [, sign, whole, fraction = "", exponent = "0", percent] = parts;
  // Shifting the exponent keeps 1.1% equal to 0.011, which dividing by 100 would not.
  return Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}e${Number(exponent) - (percent ? 2 : 0)}`);
}

/** With a decimal point if that fits, or else with a decimal comma. */
export function numberInAnyStyle(text: string): number {
  const value = parseNumber(text, "point");
  return Number.isNaN(value) ? parseNumber(text, "comma") : value;
}

export function looksNumeric(text: string): boolean {
  return !Number.isNaN(numberInAnyStyle(text));
}

export const NUMBERS: ValueFormat<DecimalMark> = {
  kind: "number",
  option: "decimal",
  styles: DECIMAL_MARKS,
  parse: parseNumber,
  mayDependOnStyle: (text) => text.includes(".") || text.includes(","),
  // 1.234 is taken at face value, except between semicolons, which go with decimal commas.
  usualStyle: (text, delimiter) => (text.includes(",") || delimiter === ";" ? undefined : "point"),
  describe: (mark) => `decimal ${mark}`,
  show: String,
  advice: "Write a bare number",
};

const PADDED_DIGITS = /^0\d+$/;

/** Digits that a number would lose: leading zeros, or more than a float holds. */
export function isCode(text: string): boolean {
  return (
    (text.charCodeAt(0) === ZERO && text.charCodeAt(1) >= ZERO && PADDED_DIGITS.test(text)) ||
    areLongDigits(text)
  );
}
