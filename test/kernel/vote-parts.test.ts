import { expect, test } from "vitest";
import { largestInRows } from "../../src/core/arrays";
import { RandomHyperboxes } from "../../src/index";
import { selectKernel } from "../../src/kernel/training";
import { BACKENDS } from "../support/backends";
import { randomTable } from "../support/tables";

const { X, y } = randomTable(4, { rows: 400, columns: 6, classes: 3 });
const { scorer, encoder } = new RandomHyperboxes({ preset: "paper", estimators: 21 }).fit(X, y).fitted;
const samples = encoder.encode(encoder.read(randomTable(5, { rows: 200, columns: 6 }).X));

test.each(BACKENDS)("on %s, a vote counted in parts equals one counted at once", (backend) => {
  const kernel = selectKernel(backend);
  const whole = kernel.countVotes(scorer.voters, samples, false);
  const inParts = (stopsEarly) => {
    const voters = { ...scorer.voters };
    let votes = new Int32Array(whole.length);
    for (const [start, end] of [
      [0, 1],
      [1, 12],
      [12, 16],
      [16, 21],
    ])
      votes = kernel.countVotes(voters, samples, stopsEarly, { start, end, votes });
    return votes;
  };
  expect(inParts(false)).toEqual(whole);
  expect(inParts(true)).not.toEqual(whole);
  expect(largestInRows(inParts(true), 3)).toEqual(largestInRows(whole, 3));
});
