/** The error that the library throws for anything its caller can put right. */
export class HyperboxesError extends Error {
  override readonly name = "HyperboxesError";
}

const LONGEST_QUOTE = 60;
const LONGEST_LIST = 12;

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (typeof value === "bigint") return `the bigint ${value}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) {
    const isShort = value.length <= LONGEST_LIST && value.every((item) => typeof item !== "object");
    return isShort ? `[${value.map(show).join(", ")}]` : `an array of ${plural(value.length, "item")}`;
  }
  const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return kind === "Object" ? "an object" : `an object of type ${kind}`;
}

export function showList(values: readonly unknown[]): string {
  const shown = values.slice(0, LONGEST_LIST).map(show).join(", ");
  return values.length > LONGEST_LIST ? `${shown} and ${values.length - LONGEST_LIST} more` : shown;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
