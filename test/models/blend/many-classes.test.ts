import { expect, test, vi } from "vitest";
import { BoostedHyperboxes, HyperboxClassifier } from "../../../src/index";
import { normal, table } from "./support";

// A low limit gives a small table the trouble that thousands of classes would.
vi.mock("../../../src/models/boosted/settings", async (original) => ({
  ...(await original()),
  MOST_LOGITS: 4000,
}));

const rowOf = (random, row) => [
  [row % 5, Math.floor(row / 5) % 5].map((place) => place + 0.1 * normal(random)),
  row % 25,
];
const [train, held] = [table(1, 1000, rowOf), table(2, 500, rowOf)];

test("too many classes for the grid are left to the nearest-box members, with all their rows", () => {
  const model = new HyperboxClassifier().fit(train.X, train.y);
  expect(model.parts.map(({ name }) => name)).toEqual(["nearest"]);
  expect(model.outOfBag.rows).toBe(1000);
  expect(model.score(held.X, held.y)).toBeGreaterThan(0.97);
});

test("boosted boxes alone learn from a sample of them", () => {
  const model = new BoostedHyperboxes().fit(train.X, train.y);
  expect(model.outOfBag.rows).toBeLessThan(200);
  expect(model.score(held.X, held.y)).toBeGreaterThan(0.85);
});
