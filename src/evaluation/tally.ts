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
    return this.hits.reduce((a, b) => a + b) / this.total;
  }

  /** F1 = 2·hits / (actual + predicted) for each class, weighted by the class's size. */
  get weightedF1(): number {
    const sum = this.actual.reduce(
      (total, size, label) =>
        total + (size > 0 ? (2 * this.hits[label] * size) / (size + this.predicted[label]) : 0),
      0,
    );
    return sum / this.total;
  }
}
