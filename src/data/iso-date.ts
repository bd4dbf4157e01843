export const MS_PER_HOUR = 3_600_000;
export const MS_PER_DAY = 86_400_000;

const ISO_DATE =
  /^\s*(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:Z|UTC|([+-])(\d\d)(?::?(\d\d))?)?)?)?\s*$/i;

/** Milliseconds since 1970 of a day's start in UTC, or NaN if the calendar has no such day. January is month 1. */
export function timeOfDay(year: number, month: number, day: number): number {
  // Date.UTC takes the years below 100 for 19xx. The calendar repeats after 400 years, which are 146,097 days.
  const time = Date.UTC(year + 400, month - 1, day);
  const exists = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || time < Date.UTC(year + 400, month));
  return exists ? time - 146_097 * MS_PER_DAY : Number.NaN;
}

/**
 * Milliseconds since 1970 of text such as `2024-03`, `2024-03-09`, `2024-03-09 14:30` or `2024-03-09T14:30:00.5+01:00`, or else NaN.
 * Text without an offset is in UTC, whereas `Date.parse` would take the machine's time zone.
 */
export function parseIsoDate(text: string): number {
  const found = ISO_DATE.exec(text);
  if (!found) return Number.NaN;
  const [, year, month, day, hour = 0, minute = 0, second = 0, fraction, sign, hours = 0, minutes = 0] =
    found;
  // Without a day, a far year is more likely to be part of a code, such as 1234-05.
  if (!day && Math.abs(+year - 2000) > 100) return Number.NaN;
  if (+hour > 24 || +minute > 59 || +second > 60) return Number.NaN;
  const offset = (sign === "-" ? -1 : 1) * (60 * +hours + +minutes);
  const milliseconds = fraction ? +fraction.padEnd(3, "0").slice(0, 3) : 0;
  return (
    timeOfDay(+year, +month, +(day ?? 1)) +
    ((60 * +hour + +minute - offset) * 60 + +second) * 1000 +
    milliseconds
  );
}
