// Dates as spreadsheets write them. Each is reworded as ISO text, which the library reads.

import { parseIsoDate } from "../data/iso-date";
import { DATE_ORDERS, type DateOrder } from "../data/notation";
import type { ValueFormat } from "./value-reader";

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? )?";
const MONTH_NAME = "(?<month>[a-z]{3,9})\\.?";
const YEAR = "(?<year>\\d{4}|\\d\\d)";
const DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
/** A zone's name is passed over, since "CST" has several meanings. So the clock is read as it stands. */
const TIME =
  "(?:(?:,?\\s+|T)(?<hour>\\d\\d?)[:.](?<minute>\\d\\d)(?:[:.](?<second>\\d\\d(?:[.,]\\d+)?))?" +
  "\\s?(?<half>[ap]m)?\\s?(?:Z|[a-z]{1,3}T|UTC)?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?(?: \\(.+\\))?)?";
/** `first` and `next` are the day and the month, in either order. */
const PATTERNS = [
  `(?<first>\\d\\d?)/(?<next>\\d\\d?)/${YEAR}`,
  "(?<first>\\d\\d?)(?<mark>[.-]|\\. )(?<next>\\d\\d?)\\k<mark>(?<year>\\d{4})",
  // Without its zeros, this would be a version such as 1.2.10.
  "(?<first>\\d\\d)(?<mark>[.-])(?<next>\\d\\d)\\k<mark>(?<year>\\d\\d)",
  "(?<year>\\d{4})(?<mark>[./-])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)",
  "(?<year>\\d{4})[年년] ?(?<month>\\d\\d?)[月월] ?(?<day>\\d\\d?)[日일]",
  `${MONTH_NAME}[ /-](?<year>\\d{4})`,
  `${WEEKDAY}${DAY}\\.?[ /-]?${MONTH_NAME},?[ /-]?${YEAR}`,
  `${WEEKDAY}${MONTH_NAME}[ /-]${DAY},?[ /-]${YEAR}`,
].map((date) => new RegExp(`^${date}${TIME}$`, "i"));
const DAY_AND_MONTH = /^\d\d?[./-] ?\d/;
/** A year of two digits lies from here to 99 years later. */
const FIRST_SHORT_YEAR = 1950;

const twoDigits = (value: string | number) => String(value).padStart(2, "0");

function monthOf(text: string): number {
  return Number(text) || 1 + MONTHS.findIndex((name) => name.startsWith(text.toLowerCase()));
}

function isoOf(parts: Partial<Record<string, string>>, order: DateOrder): string {
  const [dayAsOrdered, monthAsOrdered] =
    order === "day-first" ? [parts.first, parts.next] : [parts.next, parts.first];
  const { year = "", month = monthAsOrdered, day = dayAsOrdered ?? "1" } = parts;
  const fullYear =
    year.length > 2 ? year : FIRST_SHORT_YEAR + ((Number(year) + 2000 - FIRST_SHORT_YEAR) % 100);
  const date = `${fullYear}-${twoDigits(monthOf(month ?? ""))}-${twoDigits(day)}`;
  const { hour, minute, second = "00", half, offset = "Z" } = parts;
  if (hour === undefined) return date;
  const fullHour = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : hour;
  return `${date}T${twoDigits(fullHour)}:${minute}:${second.replace(",", ".")}${offset}`;
}

/** Milliseconds since 1970, or NaN if the text is no date in this order. A time without an offset counts as UTC. */
export function parseDate(text: string, order: DateOrder): number {
  const iso = parseIsoDate(text);
  if (!Number.isNaN(iso)) return iso;
  for (const pattern of PATTERNS) {
    const parts = pattern.exec(text)?.groups;
    if (parts) return parseIsoDate(isoOf(parts, order));
  }
  return Number.NaN;
}

export function looksLikeDate(text: string): boolean {
  if (!Number.isNaN(parseDate(text, "day-first"))) return true;
  return DAY_AND_MONTH.test(text) && !Number.isNaN(parseDate(text, "month-first"));
}

export const DATES: ValueFormat<DateOrder> = {
  kind: "date",
  option: "dateOrder",
  styles: DATE_ORDERS,
  parse: parseDate,
  mayDependOnStyle: (text) => DAY_AND_MONTH.test(text),
  usualStyle: () => undefined,
  describe: (order) => `${order} order`,
  show: (time) => new Date(time).toISOString().replace("T00:00:00.000Z", ""),
  advice: "Write it as in 2024-12-31",
};
