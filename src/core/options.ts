import { optionError, show } from "./errors";

export interface Validator {
  /** Completes "expected …". */
  readonly accepts: string;
  test(value: unknown): boolean;
  /** Set for live objects and bulky data, which are not copied. */
  readonly isHeldAsGiven?: boolean;
}

export type Validators<Options> = { readonly [Name in keyof Options]-?: Validator };

export function oneOf(...choices: readonly unknown[]): Validator {
  return { accepts: choices.map(show).join(" or "), test: (value) => choices.includes(value) };
}

export function integerIn(least: number, most: number): Validator {
  return {
    accepts: `a whole number from ${least} to ${most}`,
    test: (value) => typeof value === "number" && Number.isInteger(value) && value >= least && value <= most,
  };
}

export function numberIn(least: number, most: number): Validator {
  return {
    accepts: `a number from ${least} to ${most}`,
    test: (value) => typeof value === "number" && value >= least && value <= most,
  };
}

export function positiveUpTo(most: number): Validator {
  return {
    accepts: `a number above 0 and at most ${most}`,
    test: (value) => typeof value === "number" && value > 0 && value <= most,
  };
}

export function listOf(item: Validator, leastLength = 1): Validator {
  return {
    accepts: `a list with each item ${item.accepts}`,
    test: (value) => isList(value) && value.length >= leastLength && Array.from(value).every(item.test),
  };
}

export function either(...validators: readonly Validator[]): Validator {
  return {
    accepts: validators.map((validator) => validator.accepts).join(", or "),
    test: (value) => validators.some((validator) => validator.test(value)),
  };
}

export const text: Validator = { accepts: "a string", test: (value) => typeof value === "string" };

export const anyList: Validator = { accepts: "an array", test: isList, isHeldAsGiven: true };

export const seedValidator: Validator = /* @__PURE__ */ integerIn(
  Number.MIN_SAFE_INTEGER,
  Number.MAX_SAFE_INTEGER,
);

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

/** Returns the options that were given, in the order of `validators`. `undefined` counts as not given. */
export function checkOptions<Options extends object>(
  owner: string,
  given: unknown,
  validators: Validators<Options>,
): Options {
  if (!isRecord(given)) throw optionError(`${owner}: the options are ${show(given)}; expected an object`);
  const names = Object.keys(validators);
  for (const name of Object.keys(given)) {
    if (!names.includes(name)) {
      throw optionError(
        `${owner}: unknown option ${show(name)}; the options are ${names.join(", ") || "none"}`,
      );
    }
  }
  const checked: Record<string, unknown> = {};
  for (const [name, validator] of Object.entries<Validator>(validators)) {
    const value = given[name];
    if (value === undefined) continue;
    if (!validator.test(value)) {
      throw optionError(`${owner}: option ${name} is ${show(value)}; expected ${validator.accepts}`);
    }
    checked[name] = validator.isHeldAsGiven ? value : snapshot(value);
  }
  return Object.freeze(checked) as Options;
}
