import { sequence } from "../../src/core/arrays";
import { Random } from "../../src/core/random";
import { type Dataset, findDataset } from "../support/dataset";

export interface Stream extends Dataset {
  readonly batchRows: number;
  /** The rows at which the concept changes suddenly. */
  readonly changes: readonly number[];
}

const COLUMNS = 10;
const NOISE = 0.05;
const BATCH_ROWS = 100;

/** Each concept reads three columns of its own. */
function conceptOf(row: readonly number[], concept: number): boolean {
  const [a, b, c] = row.slice(3 * concept);
  return a + b * c > 0.75 !== (b > 0.8 && c < 0.3);
}

/** Uniform rows, of whose labels a share is flipped. */
export function generated(
  name: string,
  rows: number,
  labelOf: (cells: number[], row: number, random: Random) => boolean,
  changes: readonly number[] = [],
): Stream {
  const random = new Random(1);
  const X = Array.from({ length: rows }, () => Array.from({ length: COLUMNS }, () => random.next()));
  const y = X.map((cells, row) => Number(labelOf(cells, row, random) !== random.next() < NOISE));
  return { name, X, y, batchRows: BATCH_ROWS, changes };
}

export function steady(rows: number): Stream {
  return generated("steady", rows, (cells) => conceptOf(cells, 0));
}

export function shuffled(set: Dataset): Dataset {
  const order = [...new Random(1).shuffle(sequence(set.y.length))];
  return { ...set, X: order.map((row) => set.X[row]), y: order.map((row) => set.y[row]) };
}

/** The weights of the first four columns turn a quarter circle into those of the next four. */
function turningPlane(cells: readonly number[], share: number): boolean {
  const side = (first: number) =>
    cells.slice(first, first + 4).reduce((total, cell) => total + cell - 0.5, 0);
  return Math.cos((share * Math.PI) / 2) * side(0) + Math.sin((share * Math.PI) / 2) * side(4) > 0;
}

export function streamsIn(folder: string): Record<string, () => Stream> {
  const every = (period: number, rows: number) =>
    [...sequence(rows / period - 1)].map((at) => period * (at + 1));
  return {
    electricity: () => ({ ...findDataset(folder, "business/electricity"), batchRows: 48, changes: [] }),
    sudden: () =>
      generated(
        "sudden",
        24_000,
        (cells, row) => conceptOf(cells, Math.floor(row / 8000)),
        every(8000, 24_000),
      ),
    gradual: () =>
      generated("gradual", 20_000, (cells, row, random) =>
        conceptOf(cells, Number(random.next() < (row - 6000) / 6000)),
      ),
    recurring: () =>
      generated(
        "recurring",
        24_000,
        (cells, row) => conceptOf(cells, Math.floor(row / 4000) % 2),
        every(4000, 24_000),
      ),
    threshold: () =>
      generated(
        "threshold",
        20_000,
        ([a, b], row) => a + b > [0.8, 0.9, 0.7, 0.95][Math.floor(row / 5000)],
        every(5000, 20_000),
      ),
    turning: () => generated("turning", 20_000, (cells, row) => turningPlane(cells, row / 10_000)),
    letter: () => ({ ...shuffled(findDataset(folder, "large/letter")), batchRows: BATCH_ROWS, changes: [] }),
  };
}
