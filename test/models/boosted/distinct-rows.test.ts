import { expect, test } from "vitest";
import { Random } from "../../../src/core/random";
import { weightedClassSizes } from "../../../src/data/row-weights";
import { pointsOf } from "../../../src/kernel/contract/samples";
import { distinctRowsOf } from "../../../src/models/boosted/distinct-rows";

/** Three columns that all hold the row's value. */
function setOf(values, labels) {
  const samples = pointsOf(Float32Array.from([...values, ...values, ...values]), values.length);
  return { samples, labels: Int32Array.from(labels), classCount: 2, rowWeights: null };
}

test("a copied row is learnt once, with the weight of its copies", () => {
  const values = [...Array(100).keys(), 7, 7];
  const { samples, rowWeights } = distinctRowsOf(
    setOf(
      values,
      values.map((value) => value % 2),
    ),
    Infinity,
    new Random(0),
  );
  expect([...samples.lower.subarray(0, samples.rows)]).toEqual(values.slice(0, 100));
  expect(rowWeights[7] / rowWeights[8]).toBeCloseTo(3, 9);
});

test("thinning spares a rare class, and the weights keep its share", () => {
  const values = [...Array(10_000).keys()];
  const thinned = distinctRowsOf(
    setOf(
      values,
      values.map((value) => Number(value < 50)),
    ),
    2000,
    new Random(0),
  );
  expect(thinned.samples.rows).toBeLessThan(1100);
  expect(thinned.labels.filter((label) => label === 1)).toHaveLength(50);
  const [common, rare] = weightedClassSizes(thinned);
  expect(rare / common).toBeCloseTo(50 / 9950, 9);
});
