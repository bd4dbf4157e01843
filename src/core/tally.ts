import { sum } from "./arrays";

/** A score whose denominator is 0 counts as 0. */
export interface Retrieval {
  /** The share of the rows predicted as the class that truly belong to it. */
  readonly precision: number;
  /** The share of the class's rows that were predicted as it. */
  readonly recall: number;
  /** The harmonic mean of precision and recall. */
  readonly f1: number;
  /** The number of rows that truly belong to the class. */
  readonly support: number;
}

function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}

/** Counts (or weights) of rows by true class and predicted class, both as class numbers. */
export class Tally {
  private readonly actual: Float64Array;
  private readonly predicted: Float64Array;
  private readonly hits: Float64Array;
  private total = 0;

  constructor(classCount: number) {
    this.actual = new Float64Array(classCount);
    this.predicted = new Float64Array(classCount);
    this.hits = new Float64Array(classCount);
  }

  add(actual: number, predicted: number, weight = 1): void {
    this.actual[actual] += weight;
    this.predicted[predicted] += weight;
    if (actual === predicted) this.hits[actual] += weight;
    this.total += weight;
  }

  get accuracy(): number {
    return sum(this.hits) / this.total;
  }

  /** Each class's F1, weighted by the class's size. */
  get weightedF1(): number {
    return sum(this.actual.map((size, label) => size * this.retrievalOf(label).f1)) / this.total;
  }

  retrievalOf(label: number): Retrieval {
    const [hits, support, predicted] = [this.hits[label], this.actual[label], this.predicted[label]];
    return {
      precision: ratio(hits, predicted),
      recall: ratio(hits, support),
      f1: ratio(2 * hits, support + predicted),
      support,
    };
  }
}
