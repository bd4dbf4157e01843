// Reason codes in bulk: what each column adds to a row's score for one class.

import { optionError, show, showList } from "../../core/errors";
import { checkOptions, type Validator } from "../../core/options";
import { nameOf } from "../../core/wording";
import { encodeRows } from "../../data/intervals";
import type { Label } from "../../data/labels";
import type { Table } from "../../data/table";
import type { Fitted } from "../../fitted/scorer";
import type { Kernel, Samples } from "../../kernel/contract/prediction";

const BLOCK_ROWS = 4096;
const BLOCK_CELLS = 2 ** 19;
const MOST_REMEMBERED = 8;

/** The options of `contributions`. */
export interface ContributionOptions {
  /** The class whose score is explained. With two classes it is by default the later one in `classes`. */
  readonly label?: Label;
}

/** The result of `contributions`: what each column adds to each row's score. */
export interface Contributions {
  /** The class whose score is explained. */
  readonly label: Label;
  /** The score of a row about which nothing is known. Added to a row's `values`, it gives that row's score. */
  readonly baseline: number;
  /** One for each column of X. */
  readonly names: string[];
  /** For each row, what each column adds to the score. A column that the model leaves out adds 0. */
  readonly values: number[][];
}

/** How one model divides the score of one class among its features. */
export interface Attribution {
  readonly baseline: number;
  /** Row by row and feature by feature. `samples` are the encoded rows of the call from `start` on. */
  valuesOf(samples: Samples, start: number): Float64Array;
}

export type Attributor<Model extends Fitted> = (kernel: Kernel, fitted: Model, label: number) => Attribution;

/** An attribution takes a while to set up, so a model keeps those of the classes that it was last asked about. */
export function remembering<Model extends Fitted>(attributor: Attributor<Model>): Attributor<Model> {
  const known = new WeakMap<Model, { kernel: Kernel; label: number; attribution: Attribution }[]>();
  return (kernel, fitted, label) => {
    const kept = known.get(fitted) ?? [];
    const found = kept.find((entry) => entry.label === label && entry.kernel === kernel);
    if (found) return found.attribution;
    const attribution = attributor(kernel, fitted, label);
    known.set(fitted, [{ kernel, label, attribution }, ...kept].slice(0, MOST_REMEMBERED));
    return attribution;
  };
}

/** The factors of the classes' logits in ln p(label) minus the mean ln p of the other classes. */
export function contrastOf(label: number, classCount: number): number[] {
  return Array.from({ length: classCount }, (_, own) =>
    own === label ? Number(classCount > 1) : -1 / (classCount - 1),
  );
}

export function labelValidator(classes: readonly Label[]): Validator {
  return {
    accepts: `one of the classes: ${showList(classes)}`,
    test: (label) => classes.includes(label as Label),
  };
}

function classToExplain({ classes }: Fitted, options: ContributionOptions): number {
  const { label } = checkOptions<ContributionOptions>("contributions", options, {
    label: labelValidator(classes),
  });
  if (label !== undefined) return classes.indexOf(label);
  if (classes.length <= 2) return classes.length - 1;
  throw optionError(
    `contributions: the model has ${classes.length} classes, so it needs option label, such as { label: ${show(classes[0])} }`,
  );
}

export function contributionsOf<Model extends Fitted>(
  attributor: Attributor<Model>,
  kernel: Kernel,
  fitted: Model,
  table: Table,
  options: ContributionOptions,
): Contributions {
  const { encoder, classes } = fitted;
  const label = classToExplain(fitted, options);
  const { baseline, valuesOf } = attributor(kernel, fitted, label);
  const { width, sources } = encoder;
  const blockRows = Math.min(BLOCK_ROWS, Math.ceil(BLOCK_CELLS / sources.length));
  const values: number[][] = [];
  for (let start = 0; start < table.rows; start += blockRows) {
    const block = valuesOf(encodeRows(encoder, table, start, Math.min(table.rows, start + blockRows)), start);
    for (let cell = 0; cell < block.length; ) {
      const own = new Array<number>(width).fill(0);
      for (let feature = 0; feature < sources.length; feature++) own[sources[feature]] += block[cell++];
      values.push(own);
    }
  }
  const names = encoder.featuresOf.map((_, column) =>
    nameOf({ column, name: encoder.names?.[column] ?? null }),
  );
  return { label: classes[label], baseline, names, values };
}
