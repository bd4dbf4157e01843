import { expect, test } from "vitest";
import {
  crossValidate,
  crossValidateAsync,
  HyperboxesError,
  IolGfmm,
  load,
  RandomHyperboxes,
} from "../../src/index";

async function errorOf(action) {
  const error = await Promise.resolve()
    .then(action)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(HyperboxesError);
  return { code: error.code, row: error.row, column: error.column };
}

const model = new IolGfmm().fit([{ age: 1 }, { age: 2 }], ["a", "b"]);

test.each([
  ["an option", () => new IolGfmm({ theta: -1 }), { code: "invalid-option" }],
  ["a model that is not fitted", () => new IolGfmm().predict([[1]]), { code: "not-fitted" }],
  ["a foreign file", () => load(new Uint8Array(40)), { code: "invalid-file" }],
  ["a newer file", () => load(model.save().with(4, 99)), { code: "newer-file" }],
  [
    "a named cell",
    () => model.predict([{ age: 1 }, { age: "x" }]),
    { code: "invalid-data", row: 1, column: "age" },
  ],
  ["an absent key", () => model.predict([{}]), { code: "invalid-data", row: 0, column: "age" }],
  [
    "a numbered cell",
    () => new IolGfmm().fit([[1, Infinity]], ["a"]),
    { code: "invalid-data", row: 0, column: 1 },
  ],
  ["a short row", () => new IolGfmm().fit([[1, 2], [1]], ["a", "b"]), { code: "invalid-data", row: 1 }],
  ["a label", () => new IolGfmm().fit([[1], [2]], ["a", 2]), { code: "invalid-data", row: 1 }],
])("an error about %s carries its code and place", async (_, action, expected) => {
  expect(await errorOf(action)).toEqual(expected);
});

test("an error in a fold names the row of the whole table, also from a worker", async () => {
  const X = Array.from({ length: 300 }, (_, row) => ({ "row 3": row === 257 ? Infinity : row % 7 }));
  const y = X.map((_, row) => row % 2);
  const expected = { code: "invalid-data", row: 257, column: "row 3" };
  const template = new RandomHyperboxes({ estimators: 2 });
  expect(await errorOf(() => crossValidate(template, X, y))).toEqual(expected);
  for (const workers of [0, 2])
    expect(await errorOf(() => crossValidateAsync(template, X, y, { workers }))).toEqual(expected);
});
