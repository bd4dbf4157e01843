import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { sum } from "../../src/core/arrays";
import { HyperboxClassifier, RandomHyperboxes } from "../../src/index";
import type { Dataset } from "../support/dataset";
import type { Stream } from "./streams";

export type Model = HyperboxClassifier | RandomHyperboxes;

export const MODELS: Record<string, () => Model> = {
  HyperboxClassifier: () => new HyperboxClassifier(),
  RandomHyperboxes: () => new RandomHyperboxes(),
};

export interface Run {
  /** 1 for each row that was predicted right before it was learnt. */
  readonly hits: readonly number[];
  readonly seconds: number;
  /** For each row, the accuracy that `outOfBag` gave before its batch. */
  readonly claims?: readonly number[];
  readonly drifts?: number;
}

/** Processor time, which other programs disturb less than the clock. */
export function cpuSecondsOf(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

export function feed(model: Model, { X, y }: Dataset, batchRows: number): Model {
  for (let start = 0; start < y.length; start += batchRows)
    model.partialFit(X.slice(start, start + batchRows), y.slice(start, start + batchRows));
  return model;
}

/** Predicts each batch, then learns it. The first batch counts as wrong. */
export function runModel(model: Model, { X, y, batchRows, changes }: Stream): Run {
  const [hits, claims]: number[][] = [[], []];
  const seconds = cpuSecondsOf(() => {
    for (let start = 0; start < y.length; start += batchRows) {
      const [rows, labels] = [X.slice(start, start + batchRows), y.slice(start, start + batchRows)];
      const answers = start > 0 ? model.predict(rows) : [];
      const claim = start > 0 && changes.length > 0 ? (model.outOfBag?.accuracy ?? 0) : 0;
      for (const [row, label] of labels.entries()) {
        hits.push(Number(answers[row] === label));
        claims.push(claim);
      }
      model.partialFit(rows, labels);
    }
  });
  return { hits, claims, seconds, drifts: model.drift?.count ?? 0 };
}

export function runRiver(python: string, stream: Stream): Run & { readonly version: string } {
  const script = fileURLToPath(new URL("adaptive_forest.py", import.meta.url));
  return JSON.parse(execFileSync(python, [script], { input: JSON.stringify(stream) }).toString());
}

export function percentOf(values: readonly number[], start = 0, end = values.length): number {
  return (100 * sum(values.slice(start, end))) / (end - start);
}
