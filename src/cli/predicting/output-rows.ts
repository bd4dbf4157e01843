// The columns that `predict` writes, and their cells.

import { show } from "../../core/errors";
import { type Cell, HyperboxesError, type Label, type Model } from "../../index";
import { describeKind } from "../estimators";
import type { Decision } from "./decisions";
import { reasonsFor } from "./reasons";

/** The library computes in float32, so further digits would be noise. */
const PROBABILITY_SCALE = 1e7;

export interface ColumnChoice {
  readonly sought?: Label;
  readonly probabilities?: boolean;
  readonly reasons?: number;
  readonly novelty?: boolean;
}

/** A data row and the answer to it. */
export interface AnsweredRow {
  /** From 1, as `explain --rows` counts. */
  readonly number: number;
  /** The cells of the columns that `--keep` names. */
  readonly kept: readonly string[];
  /** The row of X, or none if no column of the output needs it. */
  readonly cells: Cell[];
  readonly decision: Decision;
}

/** Adjacent columns of the output. */
interface ColumnGroup {
  readonly names: readonly string[];
  cellsOf(rows: readonly AnsweredRow[]): readonly (readonly unknown[])[];
}

function rounded(share: number): number {
  return Math.round(share * PROBABILITY_SCALE) / PROBABILITY_SCALE;
}

function eachRow(names: readonly string[], cellsOf: (row: AnsweredRow) => readonly unknown[]): ColumnGroup {
  return { names, cellsOf: (rows) => rows.map(cellsOf) };
}

function lacking(flag: string, model: Model): never {
  throw new HyperboxesError(`${flag} needs a model with boxes; this one is a ${describeKind(model)}`);
}

function reasonColumns(model: Model, count: number, sought: Label | undefined): ColumnGroup {
  if (!("contributions" in model)) return lacking("--reasons", model);
  return {
    names: Array.from({ length: count }, (_, at) => `reason_${at + 1}`),
    cellsOf(rows) {
      const labels = rows.map(({ decision }) => sought ?? decision.leader);
      return reasonsFor(
        model,
        rows.map(({ cells }) => cells),
        labels,
        count,
      );
    },
  };
}

function noveltyColumn(model: Model): ColumnGroup {
  if (!("novelty" in model)) return lacking("--novelty", model);
  return {
    names: ["novelty"],
    cellsOf: (rows) => model.novelty(rows.map(({ cells }) => cells)).map((share) => [rounded(share)]),
  };
}

/** With `isNumbered`, each row says which of the input's it is. */
export function outputColumns(
  model: Model,
  keptNames: readonly string[],
  choice: ColumnChoice,
  isNumbered: boolean,
): ColumnGroup {
  const probabilityNames = model.classes.map((label) => `probability_${label ?? ""}`);
  const groups = [
    eachRow(["prediction"], ({ decision }) => [decision.prediction]),
    isNumbered ? eachRow(["data_row"], ({ number }) => [number]) : [],
    keptNames.length > 0 ? eachRow(keptNames, ({ kept }) => kept) : [],
    choice.probabilities
      ? eachRow(probabilityNames, ({ decision }) => decision.probabilities.map(rounded))
      : [],
    choice.novelty ? noveltyColumn(model) : [],
    choice.reasons ? reasonColumns(model, choice.reasons, choice.sought) : [],
  ].flat();
  const names = groups.flatMap((group) => group.names);
  const clash = keptNames.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (clash !== undefined)
    throw new HyperboxesError(
      `--keep: the output has its own column ${show(clash)}; rename the one in the file`,
    );
  return {
    names,
    cellsOf(rows) {
      const lines = rows.map((): unknown[] => []);
      for (const group of groups)
        for (const [at, cells] of group.cellsOf(rows).entries()) lines[at].push(...cells);
      return lines;
    },
  };
}
