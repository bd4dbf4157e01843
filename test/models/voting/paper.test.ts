import { expect, test } from "vitest";
import { load, RandomHyperboxes } from "../../../src/index";
import { randomTable } from "../../support/tables";

const { X } = randomTable(1, { rows: 201, columns: 16 });
const y = X.map((_, row) => (row < 150 ? "common" : row < 190 ? "less" : "rare"));
const paper = (options) => new RandomHyperboxes({ preset: "paper", ...options }).fit(X, y);
const classSizes = (rows) =>
  ["common", "less", "rare"].map((label) => rows.filter((row) => y[row] === label).length);

test("members are drawn as in Algorithm 1", () => {
  const { members } = paper();
  expect(members).toHaveLength(100);
  for (const { rows, features } of members) {
    expect(classSizes(rows)).toEqual([75, 20, 5]);
    expect(new Set(rows).size).toBe(100);
    expect(new Set(features).size).toBe(features.length);
    expect(rows.map((row) => y[row])).not.toEqual(rows.map((row) => y[row]).sort());
  }
  expect(new Set(members.map(({ features }) => features.length))).toEqual(new Set([1, 2, 3, 4, 5, 6, 7, 8]));
  expect(new Set(members.flatMap(({ features }) => features)).size).toBe(16);
});

test("balanced sampling takes as many rows from each class as the smallest allows", () => {
  expect(classSizes(paper({ sampling: "balanced" }).members[0].rows)).toEqual([11, 11, 11]);
  expect(classSizes(paper({ sampling: "balanced", sampleRate: 0.1 }).members[0].rows)).toEqual([6, 6, 6]);
});

test("a member depends on the seed and its number alone", () => {
  const firstFive = (options) =>
    paper(options)
      .members.slice(0, 5)
      .map(({ rows, features }) => ({ rows, features }));
  expect(firstFive({ estimators: 5 })).toEqual(firstFive({ estimators: 9 }));
  expect(firstFive({ estimators: 5, seed: 1 })).not.toEqual(firstFive({ estimators: 5 }));
});

test("members that were read can be given back, and survive saving", () => {
  const drawn = paper({ estimators: 7 });
  const given = paper({ members: drawn.members.map(({ rows, features }) => ({ rows, features })) });
  expect(given.predictProba(X)).toEqual(drawn.predictProba(X));
  expect(load(given.save()).members).toEqual(drawn.members);
  expect(load(drawn.save()).members).toEqual(drawn.members.map((member) => ({ ...member, rows: null })));
});

test("each member takes the gamma of its own features", () => {
  const options = { preset: "paper", scale: false, gamma: [1, 4], members: [{ rows: [0], features: [1] }] };
  const model = new RandomHyperboxes(options).fit(
    [
      [0, 0],
      [1, 1],
    ],
    ["a", "b"],
  );
  expect(model.memberships([[0.5, 0.125]])).toEqual([[0.5, 0]]);
});
