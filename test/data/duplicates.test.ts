import { expect, test } from "vitest";
import { sequence } from "../../src/core/arrays";
import { Random } from "../../src/core/random";
import { firstCopies } from "../../src/data/duplicates";
import { pointsOf } from "../../src/kernel/contract/samples";

function copiesOf(X, y) {
  const cells = Float32Array.from(X[0].flatMap((_, column) => X.map((row) => row[column])));
  return firstCopies(pointsOf(cells, X.length), Int32Array.from(y));
}

const random = new Random(1);
const distinct = Array.from({ length: 100 }, (_, row) => [
  random.next(),
  random.next(),
  row % 2 ? Number.NaN : 1,
]);

test("a copy has the number of its first, missing cells and all", () => {
  const X = [...distinct, ...distinct, ...distinct];
  expect(
    copiesOf(
      X,
      X.map(() => 0),
    ),
  ).toEqual(sequence(300).map((row) => row % 100));
});

test("equal rows with different labels are no copies", () => {
  const X = [...distinct, ...distinct];
  expect(
    copiesOf(
      X,
      X.map((_, row) => Number(row >= 100)),
    ),
  ).toEqual(sequence(200));
});

test("rows that a few discrete columns make equal by chance are no copies", () => {
  const X = Array.from({ length: 2000 }, () => [random.below(30), random.below(10)]);
  expect(
    copiesOf(
      X,
      X.map(([first]) => first % 2),
    ),
  ).toEqual(sequence(2000));
});

test("a row that makes up much of the table is no copy", () => {
  const X = Array.from({ length: 100 }, (_, row) => new Array(8).fill(row % 4));
  expect(
    copiesOf(
      X,
      X.map(([first]) => first),
    ),
  ).toEqual(sequence(100));
});

test("most of a tripled table still has copies", () => {
  const X = [...distinct, ...distinct, ...distinct].filter(() => random.next() < 0.8);
  expect(
    copiesOf(
      X,
      X.map(() => 0),
    ),
  ).toEqual(Int32Array.from(X, (row) => X.indexOf(row)));
});
