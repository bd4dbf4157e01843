import { HyperboxesError, show } from "./errors";

export interface Rule {
  /** Completes "expected …". */
  readonly accepts: string;
  test(value: unknown): boolean;
  /** Set for live objects and bulky data, which are not copied. */
  readonly isHeldAsGiven?: boolean;
}

export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

export function oneOf(...choices: readonly unknown[]): Rule {
  return { accepts: choices.map(show).join(" or "), test: (value) => choices.includes(value) };
}

export function integerIn(least: number, most: number): Rule {
  return {
    accepts: `a whole number from ${least} to ${most}`,
    test: (value) => typeof value === "number" && Number.isInteger(value) && value >= least && value <= most,
  };
}

export function numberIn(least: number, most: number): Rule {
  return {
    accepts: `a number from ${least} to ${most}`,
    test: (value) => typeof value === "number" && value >= least && value <= most,
  };
}

export function positiveUpTo(most: number): Rule {
  return {
    accepts: `a number above 0 and at most ${most}`,
    test: (value) => typeof value === "number" && value > 0 && value <= most,
  };
}

export function listOf(item: Rule, leastLength = 1): Rule {
  return {
    accepts: `a list with each item ${item.accepts}`,
    test: (value) => isList(value) && value.length >= leastLength && Array.from(value).every(item.test),
  };
}

export function either(...rules: readonly Rule[]): Rule {
  return {
    accepts: rules.map((rule) => rule.accepts).join(", or "),
    test: (value) => rules.some((rule) => rule.test(value)),
  };
}

export const text: Rule = { accepts: "a string", test: (value) => typeof value === "string" };

export const anyList: Rule = { accepts: "an array", test: isList, isHeldAsGiven: true };

export const seedRule: Rule = /* @__PURE__ */ integerIn(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A copy that the caller cannot change afterwards, with typed arrays made plain. */
function snapshot(value: unknown): unknown {
  if (isList(value)) return Object.freeze(Array.from(value, snapshot));
  if (!isRecord(value)) return value;
  return Object.freeze(
    Object.fromEntries(Object.entries(value).map(([name, item]) => [name, snapshot(item)])),
  );
}

/** Returns the options that were given, in the order of `rules`. `undefined` counts as not given. */
export function checkOptions<Options extends object>(
  owner: string,
  given: unknown,
  rules: Rules<Options>,
): Options {
  if (!isRecord(given))
    throw new HyperboxesError(`${owner}: the options are ${show(given)}; expected an object`);
  const names = Object.keys(rules);
  for (const name of Object.keys(given)) {
    if (!names.includes(name)) {
      throw new HyperboxesError(
        `${owner}: unknown option ${show(name)}; the options are ${names.join(", ") || "none"}`,
      );
    }
  }
  const checked: Record<string, unknown> = {};
  for (const [name, rule] of Object.entries<Rule>(rules)) {
    const value = given[name];
    if (value === undefined) continue;
    if (!rule.test(value)) {
      throw new HyperboxesError(`${owner}: option ${name} is ${show(value)}; expected ${rule.accepts}`);
    }
    checked[name] = rule.isHeldAsGiven ? value : snapshot(value);
  }
  return Object.freeze(checked) as Options;
}
