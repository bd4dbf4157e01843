import { expect, test } from "vitest";
import { exp, log } from "../../src/core/math";

test("exp and log agree with the engine's", () => {
  for (let x = -690; x < 690; x += 0.377) {
    expect(exp(x) / Math.exp(x)).toBeCloseTo(1, 11);
    expect(log(Math.exp(x))).toBeCloseTo(x, 11);
  }
  expect([exp(0), exp(-1e9), log(1)]).toEqual([1, 0, 0]);
});
