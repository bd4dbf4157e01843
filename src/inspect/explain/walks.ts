// Shapley values by sampling (Štrumbelj and Kononenko, 2014). A walk leads from a stand-in row to the row that is
// explained, one cell at a time, and each column is credited with the change in score at its step. So whatever the
// number of walks, a row's credits add up to its score minus the mean score of the stand-ins.

import { sequence, sum } from "../../core/arrays";
import type { Random } from "../../core/random";
import type { Samples } from "../../kernel/contract/prediction";

/** The most cells that are scored at once. */
const MOST_CELLS = 2 ** 19;

/** Gives a score for each row. */
export type Score = (samples: Samples) => Float64Array;

interface Walk {
  readonly standIn: number;
  /** The columns in the order in which they take the row's cells, and each column's place in that order. */
  readonly order: Int32Array;
  readonly places: Int32Array;
}

function walkOf(standIn: number, order: Int32Array): Walk {
  const places = new Int32Array(order.length);
  for (const [place, column] of order.entries()) places[column] = place;
  return { standIn, order, places };
}

/** The walks from some stand-ins. Each order is also walked backwards, which is exact for columns that act in pairs. */
export class Walks {
  /** The mean score of the stand-ins. */
  readonly baseline: number;
  private readonly width: number;
  private readonly walks: Walk[];
  private readonly startScores: Float64Array;

  constructor(
    private readonly standIns: Samples,
    score: Score,
    random: Random,
  ) {
    this.width = standIns.lower.length / standIns.rows;
    this.walks = [...sequence(standIns.rows)].flatMap((standIn) => {
      const order = random.shuffle(sequence(this.width));
      return [walkOf(standIn, order), walkOf(standIn, order.toReversed())];
    });
    this.startScores = score(standIns);
    this.baseline = sum(this.startScores) / standIns.rows;
  }

  /** Column by column and row by row. */
  creditsOf(samples: Samples, score: Score): Float64Array {
    const { width, walks } = this;
    const { rows } = samples;
    const credits = new Float64Array(width * rows);
    const [ends, stops] = [score(samples), this.scoresAtStops(samples, score)];
    for (const { standIn, order } of walks) {
      let before: Float64Array = new Float64Array(rows).fill(this.startScores[standIn]);
      for (let step = 0; step < width; step++) {
        const after = step < width - 1 ? (stops.next().value as Float64Array) : ends;
        for (let row = 0, cell = order[step] * rows; row < rows; row++, cell++)
          credits[cell] += (after[row] - before[row]) / walks.length;
        before = after;
      }
    }
    return credits;
  }

  /** A stop lies between two steps of a walk. Many are scored at once, so that a single row needs few calls. */
  private *scoresAtStops(samples: Samples, score: Score): Generator<Float64Array> {
    const { rows } = samples;
    const [stops, atOnce] = [
      this.walks.length * (this.width - 1),
      Math.ceil(MOST_CELLS / (rows * this.width)),
    ];
    for (let first = 0; first < stops; first += atOnce) {
      const scores = score(this.stopsOf(samples, first, Math.min(atOnce, stops - first)));
      for (let start = 0; start < scores.length; start += rows) yield scores.subarray(start, start + rows);
    }
  }

  /** All rows at the first of these stops, then all at the next, and so on. */
  private stopsOf(samples: Samples, first: number, count: number): Samples {
    const { width, walks, standIns } = this;
    const { rows } = samples;
    const mixed = (given: Float32Array) => {
      const cells = new Float32Array(width * count * rows);
      for (let column = 0, cell = 0; column < width; column++) {
        const own = given.subarray(column * rows, (column + 1) * rows);
        for (let stop = first; stop < first + count; stop++, cell += rows) {
          const { standIn, places } = walks[Math.floor(stop / (width - 1))];
          if (places[column] <= stop % (width - 1)) cells.set(own, cell);
          else cells.fill(standIns.lower[column * standIns.rows + standIn], cell, cell + rows);
        }
      }
      return cells;
    };
    const lower = mixed(samples.lower);
    return {
      rows: count * rows,
      lower,
      upper: samples.upper === samples.lower ? lower : mixed(samples.upper),
    };
  }
}

/** Adds credits, which are column by column, to `values`, which are row by row and `width` wide. */
export function addCredits(
  values: Float64Array,
  width: number,
  columns: ArrayLike<number>,
  credits: Float64Array,
): void {
  for (let place = 0, at = 0; place < columns.length; place++)
    for (let cell = columns[place]; cell < values.length; cell += width) values[cell] += credits[at++];
}
