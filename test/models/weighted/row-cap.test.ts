import { expect, test } from "vitest";
import { Random } from "../../../src/core/random";
import { RandomHyperboxes } from "../../../src/index";
import { FULL_ROWS } from "../../../src/models/weighted/settings";

test("past the row cap, members take a thinned sample that spares a rare class", () => {
  const random = new Random(1);
  const rows = 3 * FULL_ROWS;
  const y = Array.from({ length: rows }, (_, row) => (row % 1000 === 0 ? 2 : random.below(2)));
  const X = {
    data: Float32Array.from(y.flatMap((label) => [label + 0.9 * random.next(), random.next()])),
    rows,
    columns: 2,
  };
  const model = new RandomHyperboxes({ estimators: 5 }).fit(X, y);
  for (const member of model.members) {
    const rareShare = member.rows.filter((row) => y[row] === 2).length / (rows / 1000);
    expect(member.rows.length).toBeLessThan(FULL_ROWS);
    expect(rareShare / (member.rows.length / rows)).toBeCloseTo(3, 1);
  }
  expect(model.score(X, y)).toBeGreaterThan(0.999);
  expect(model.predictOne([2.5, 0.5])).toBe(2);
});
