import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { bonferroniDunnTest, friedmanTest, meanRanks, signTest } from "../../src/evaluation/index";

const [header, ...lines] = readFileSync(new URL("../golden/des-accuracies.csv", import.meta.url), "utf8")
  .trim()
  .split(/\r?\n/)
  .map((line) => line.split(",").slice(1));
const scores = lines.map((cells) => cells.map(Number));
const column = (name) => scores.map((row) => row[header.indexOf(name)]);

test("ranks eight selection methods on 30 data sets", () => {
  const result = friedmanTest(scores);
  const ranks = [3.4167, 5.1667, 4.5333, 4.5167, 3.4, 3.7833, 5.35, 5.8333];
  expect(result.meanRanks).toEqual(ranks.map((rank) => expect.closeTo(rank, 4)));
  expect(result).toMatchObject({
    chiSquared: expect.closeTo(29.217, 3),
    f: expect.closeTo(4.687, 3),
    criticalF: expect.closeTo(2.055, 3),
    significant: true,
  });
  expect(bonferroniDunnTest(scores)).toMatchObject({
    criticalDifference: expect.closeTo(1.701, 3),
    differs: [false, true, false, false, false, false, true, true],
  });
  expect(bonferroniDunnTest(scores, { control: 7 }).differs).toEqual([
    true,
    false,
    false,
    false,
    true,
    true,
    false,
    false,
  ]);
});

test.each([
  ["KNORA-E", 20, 1, 9, true],
  ["META-DES", 18, 0, 12, false],
  ["DES-KNN", 13, 1, 16, false],
])("counts wins against %s", (rival, wins, ties, losses, significant) => {
  expect(signTest(column("FH-DES-M"), column(rival))).toEqual({
    wins,
    ties,
    losses,
    significant,
    criticalWins: expect.closeTo(19.5, 1),
  });
});

test("p-values match the closed forms for three methods", () => {
  const { chiSquared, chiSquaredPValue, f, pValue } = friedmanTest(scores.map((row) => row.slice(0, 3)));
  expect(chiSquaredPValue).toBeCloseTo(Math.exp(-chiSquared / 2), 7);
  expect(pValue).toBeCloseTo((1 + f / 29) ** -29, 7);
});

test("handles full agreement and no difference at all", () => {
  expect(friedmanTest(Array(7).fill([3, 2, 1]))).toMatchObject({ f: Infinity, pValue: 0, significant: true });
  expect(friedmanTest(Array(7).fill([1, 1, 1]))).toMatchObject({
    f: 0,
    pValue: 1,
    chiSquaredPValue: 1,
    significant: false,
  });
});

test("lowerIsBetter turns the order round", () => {
  expect(
    meanRanks(
      [
        [1, 2, 2],
        [1, 2, 3],
      ],
      { lowerIsBetter: true },
    ),
  ).toEqual([1, 2.25, 2.75]);
  expect(signTest([1, 1], [2, 2], { lowerIsBetter: true }).wins).toBe(2);
});

test.each([
  [() => friedmanTest([[1, 2]]), "expected a row for each of two or more data sets"],
  [
    () =>
      friedmanTest([
        [1, 2],
        [1, 2, 3],
      ]),
    "scores[1] has 3 scores; expected 2",
  ],
  [
    () =>
      meanRanks([
        [1, 2],
        [1, Number.NaN],
      ]),
    "scores[1][1] is NaN",
  ],
  [() => friedmanTest(scores, { alpha: 5 }), "option alpha is 5"],
  [() => bonferroniDunnTest(scores, { control: 8 }), "control is 8; expected a whole number from 0 to 7"],
  [() => signTest([1, 2], [1, 2, 3]), "rivalScores has 3 scores; expected 2"],
])("refuses bad input %#", (call, message) => {
  expect(call).toThrow(message);
});
