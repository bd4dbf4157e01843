// The features of a date beside its order. All are in UTC, so that one instant has one answer on every machine.

import { MS_PER_DAY, MS_PER_HOUR } from "./iso-date";

export type CalendarPart = "weekday" | "hour" | "month";

/** 1 January 1970 was a Thursday. */
const FIRST_WEEKDAY = 3;

const scratch = /* @__PURE__ */ new Date(0);

/** The weekday from Monday as 0, the month from January as 0, or the hours since midnight with their fraction. */
export function calendarValue(part: CalendarPart, time: number): number {
  const day = Math.floor(time / MS_PER_DAY);
  if (part === "hour") return (time - day * MS_PER_DAY) / MS_PER_HOUR;
  if (part === "weekday") return day + FIRST_WEEKDAY - 7 * Math.floor((day + FIRST_WEEKDAY) / 7);
  scratch.setTime(time);
  return scratch.getUTCMonth();
}
