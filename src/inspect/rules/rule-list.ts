import { sum } from "../../core/arrays";
import { HyperboxesError } from "../../core/errors";
import { allOf, featureOf, labelText, measuredRowsText, percent } from "../../core/wording";
import { featureTable } from "../../data/features";
import type { Labels } from "../../data/inputs";
import { type Label, readLabels } from "../../data/labels";
import type { Rows, Table } from "../../data/table";
import { labelList } from "../../data/target";
import { forEachBlock } from "../../fitted/prediction";
import type { Fitted } from "../../fitted/scorer";
import type { Kernel } from "../../kernel/contract/prediction";
import { type Condition, conditionText, passes } from "./conditions";

const BLOCK_ROWS = 4096;

export interface BareRule {
  /** The class that the rule gives. */
  readonly label: Label;
  /** All must hold. The last rule has none. */
  readonly conditions: Condition[];
}

/** One rule of a list, with its figures on the measured rows. */
export interface ListedRule extends BareRule {
  /** The conditions, such as `length ≤ 2.5 and island is Biscoe`, or `otherwise`. */
  readonly text: string;
  /** The share of the measured rows for which this is the first rule that holds. */
  readonly coverage: number;
  /** The share of those on which the model gives this label. Null if it covers none. */
  readonly precision: number | null;
  /** The share of those whose label in `y` is this one. Null without `y`, or if it covers none. */
  readonly accuracy: number | null;
}

/** The rows that a rule list's figures come from. */
export interface MeasuredOn {
  /**
   * `"stand-in rows"` are drawn from the model's boxes. `"held-out rows"` are the part of `X` that was set
   * aside. The list was built on neither. `"given rows"` are those passed to `measure`.
   */
  readonly source: "stand-in rows" | "held-out rows" | "given rows";
  /** How many there were. */
  readonly rows: number;
}

export interface Imitated {
  readonly kernel: Kernel;
  readonly fitted: Fitted;
}

/** Checks the form of X and every cell, and gives its features. */
export function readPoints({ encoder }: Fitted, X: Rows): Table {
  const table = encoder.read(X);
  if (table.upper) throw new HyperboxesError("X holds intervals; a rule list expects points");
  for (let start = 0; start < table.rows; start += BLOCK_ROWS)
    encoder.encode(table, start, Math.min(table.rows, start + BLOCK_ROWS));
  return featureTable(encoder, table);
}

/** The model's class number for each row. */
export function answersOf({ kernel, fitted }: Imitated, table: Table): Int32Array {
  const answers = new Int32Array(table.rows);
  forEachBlock({ kernel, fitted, table, given: {} }, (block, start) =>
    answers.set(fitted.scorer.classify(kernel, block), start),
  );
  return answers;
}

function firstMatches(rules: readonly BareRule[], table: Table): number[] {
  return Array.from({ length: table.rows }, (_, row) =>
    rules.findIndex(({ conditions }) =>
      conditions.every((one) => passes(one, table.cell(row, featureOf(one)))),
    ),
  );
}

/** Rules in order: a row gets the label of the first that holds. */
export class RuleList {
  /** The rules, in the order in which they are tried. */
  readonly rules: readonly ListedRule[];
  /** The share of the measured rows on which the list and the model give the same label. */
  readonly agreement: number;
  /** The share of them on which the list gives the label in `y`. Null without `y`. */
  readonly accuracy: number | null;
  /** The rows that these figures come from. */
  readonly measuredOn: MeasuredOn;
  readonly #model: Imitated;

  /** @internal */
  constructor(
    model: Imitated,
    rules: readonly BareRule[],
    source: MeasuredOn["source"],
    table: Table,
    y?: ArrayLike<Label>,
  ) {
    const answers = answersOf(model, table);
    const [covered, agreed, right] = [0, 1, 2].map(() => new Int32Array(rules.length));
    for (const [row, at] of firstMatches(rules, table).entries()) {
      covered[at]++;
      agreed[at] += Number(rules[at].label === model.fitted.classes[answers[row]]);
      right[at] += Number(rules[at].label === y?.[row]);
    }
    this.rules = rules.map(({ label, conditions }, at) => ({
      label,
      conditions,
      text: at > 0 && conditions.length === 0 ? "otherwise" : allOf(conditions.map(conditionText)),
      coverage: covered[at] / table.rows,
      precision: covered[at] > 0 ? agreed[at] / covered[at] : null,
      accuracy: covered[at] > 0 && y ? right[at] / covered[at] : null,
    }));
    this.agreement = sum(agreed) / table.rows;
    this.accuracy = y ? sum(right) / table.rows : null;
    this.measuredOn = { source, rows: table.rows };
    this.#model = model;
  }

  /** The list and its figures, for people. Given labels, it prints each rule's `accuracy` as its precision. */
  get text(): string {
    const lines = this.rules.map(({ text, label, coverage, precision, accuracy }, at) => {
      const figures = [
        `covers ${percent(coverage)}`,
        ...(precision === null ? [] : [`precision ${percent(accuracy ?? precision)}`]),
        ...(precision === null || accuracy === null ? [] : [`agreement ${percent(precision)}`]),
      ];
      return `${String(at + 1).padStart(2)}. ${text}: ${labelText(label)} (${figures.join(", ")})`;
    });
    const against =
      this.accuracy === null
        ? "the model's answers"
        : `the labels, of which it gets ${percent(this.accuracy)} right`;
    const agreement = `Agrees with the model on ${percent(this.agreement)} of ${measuredRowsText(this.measuredOn)}.`;
    return [...lines, `${agreement} Precision is against ${against}.`].join("\n");
  }

  /** For each row, the place in `rules` of the first rule that holds. */
  match(X: Rows): number[] {
    return firstMatches(this.rules, readPoints(this.#model.fitted, X));
  }

  /** For each row, the label of the first rule that holds. */
  predict(X: Rows): Label[] {
    return this.match(X).map((at) => this.rules[at].label);
  }

  /** The same rules, with their figures measured on these rows. */
  measure(X: Rows, y?: Labels<Label> | string): RuleList {
    const { fitted } = this.#model;
    const table = readPoints(fitted, X);
    if (table.rows === 0) throw new HyperboxesError("X has 0 rows; measure expects at least one");
    const labels =
      y === undefined
        ? y
        : readLabels(labelList(X, y, fitted.encoder.names), table.rows, fitted.classes.at(-1));
    return new RuleList(this.#model, this.rules, "given rows", table, labels);
  }
}
