import { Random } from "../../src/core/random";
import { gaussian } from "../support/generated";

export interface Shape {
  readonly rows: number;
  readonly columns: number;
  readonly classes: number;
  /** If set, the first column holds this many categories, which follow its numbers. */
  readonly categories?: number;
  readonly order?: "sorted" | "duplicated" | "discrete";
}

export interface Table {
  readonly X: (number | string)[][];
  readonly y: number[];
  readonly names: string[];
}

export const SHAPES: Record<string, Shape> = {
  "1 row": { rows: 1, columns: 10, classes: 1 },
  "1k": { rows: 1000, columns: 10, classes: 2 },
  "1k wide": { rows: 1000, columns: 1000, classes: 2 },
  "1k, 100 classes": { rows: 1000, columns: 10, classes: 100 },
  "100k": { rows: 100_000, columns: 10, classes: 2 },
  "100k wide": { rows: 100_000, columns: 100, classes: 2 },
  "100k sorted": { rows: 100_000, columns: 10, classes: 2, order: "sorted" },
  "100k duplicated": { rows: 100_000, columns: 10, classes: 2, order: "duplicated" },
  "100k discrete": { rows: 100_000, columns: 10, classes: 2, order: "discrete" },
  "100k, 50,000 categories": { rows: 100_000, columns: 10, classes: 2, categories: 50_000 },
  "100k, 100 classes": { rows: 100_000, columns: 10, classes: 100 },
};

/** Larger tables are not cross-validated, which only repeats the fit. */
export const CROSS_VALIDATED_ROWS = 1000;
const QUERY_ROWS = 2000;

function categoryOf(value: number, count: number): string {
  return `shop ${Math.floor(count / (1 + Math.exp(-value)))}`;
}

/** Gaussian clusters that overlap, and lie near a space of four dimensions, as real tables tend to. */
function generate({ rows, columns, classes, categories, order }: Shape, seed: number): Table {
  const fixed = new Random(0);
  const [centres, mixture] = [classes, columns].map((length) =>
    Array.from({ length }, () => [0, 1, 2, 3].map(() => gaussian(fixed))),
  );
  const fresh = new Random(seed);
  const all = Array.from({ length: rows }, () => {
    const random = order === "duplicated" ? new Random(fresh.below(500)) : fresh;
    const label = random.below(classes);
    const hidden = centres[label].map((centre) => centre + 0.7 * gaussian(random));
    const cells = mixture.map((weights) =>
      weights.reduce((total, weight, at) => total + weight * hidden[at], 0.3 * gaussian(random)),
    );
    return { label, cells: order === "discrete" ? cells.map((cell) => Math.round(cell / 2)) : cells };
  });
  if (order === "sorted") all.sort((a, b) => a.label - b.label || a.cells[0] - b.cells[0]);
  return {
    X: all.map(({ cells }) => (categories ? [categoryOf(cells[0], categories), ...cells.slice(1)] : cells)),
    y: all.map(({ label }) => label),
    names: mixture.map((_, column) => `column ${column}`),
  };
}

/** `queries` are predicted, and then learnt as a further batch. */
export function tablesOf(shape: Shape): { training: Table; queries: Table } {
  return {
    training: generate(shape, 1),
    queries: generate({ ...shape, rows: Math.min(QUERY_ROWS, shape.rows) }, 2),
  };
}
