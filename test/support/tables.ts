import { Random } from "../../src/core/random";

/** Rows whose class shifts their cells, so that classes overlap in part. `shape` bends each cell. */
export function randomTable(seed, { rows, columns, classes = 3, shape = (value) => value }) {
  const random = new Random(seed);
  const y = Array.from({ length: rows }, () => random.below(classes));
  const X = y.map((label) =>
    Array.from({ length: columns }, (_, column) =>
      shape(random.next() + ((label * (column + 1)) % 5) / 8, random),
    ),
  );
  return { X, y };
}

export function flatMatrix(X, Values = Float64Array) {
  return { data: Values.from(X.flat()), rows: X.length, columns: X[0].length };
}

export function records(X, names) {
  return X.map((row) => Object.fromEntries(names.map((name, column) => [name, row[column]])));
}
