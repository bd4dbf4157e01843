import { expect, test } from "vitest";
import { HyperboxesError, IolGfmm, load, RandomHyperboxes } from "../../src/index";

const X = [
  [0, 1],
  [1, 0],
];
const y = ["a", "b"];
const train = (...given) => new IolGfmm().fit(...given);
const model = train(X, y);
const named = train(
  [
    { age: 1, city: "Oslo" },
    { age: 2, city: "Rome" },
  ],
  y,
);
const ensemble = (options) => new RandomHyperboxes({ preset: "paper", ...options });

test.each([
  [() => train([], []), "X has 0 rows and 0 columns; expected at least one of each"],
  [() => train([[], []], y), "X has 2 rows and 0 columns"],
  [
    () => train("1,2", y),
    'X is "1,2"; expected an array of rows or of records, an object of columns, an Arrow table, or { data, rows, columns }',
  ],
  [() => train([[0, 1], [1]], y), "X row 1 has 1 column; expected 2, as in row 0"],
  [() => train([[0, 1], null], y), "X row 1 is null; expected an array, like row 0"],
  [
    () =>
      train(
        [
          [0, 1],
          [1, -Infinity],
        ],
        y,
      ),
    "X row 1, column 1 is -Infinity; expected a finite number",
  ],
  [
    () =>
      train(
        [
          [0, 1],
          [1, "tall"],
        ],
        y,
      ),
    'X row 1, column 1 is "tall"; expected a number, like row 0',
  ],
  [
    () =>
      train(
        [
          [0, 1],
          [1, new Date(0)],
        ],
        y,
      ),
    "X row 1, column 1 is an object of type Date; expected a number, like row 0",
  ],
  [
    () => train({ data: new Float32Array(5), rows: 2, columns: 2 }, y),
    "whose product is the length of X.data, 5",
  ],
  [() => train(X, ["a"]), "X has 2 rows but y has 1 label"],
  [() => train(X), "y is undefined; expected an array"],
  [() => train(X, [1, Number.NaN]), "y row 1 is NaN; expected a string, a finite number or a boolean"],
  [() => train(X, [1, "1"]), 'y row 1 is "1"; expected a number, like row 0'],
  [() => train(X, y, { featureNames: ["a"] }), "X has 2 columns; expected 1, as in featureNames"],
  [() => train(X, y, { featureNames: ["a", "a"] }), 'featureNames has "a" twice'],
  [() => model.predict([[0, 1, 2]]), "X row 0 has 3 columns; expected 2, as in training"],
  [() => model.predict({ data: new Float64Array(3), rows: 1, columns: 3 }), "X has 3 columns; expected 2"],
  [() => model.predict([0, 1]), "X row 0 is 0; expected an array or a record (X is a list of rows)"],
  [
    () =>
      model.predict([
        [0, 1],
        [Infinity, 1],
      ]),
    "X row 1, column 0 is Infinity; expected a finite number",
  ],
  [() => model.predict([["zero", 1]]), 'X row 0, column 0 is "zero"; expected a finite number'],
  [() => model.predict([{ a: 1 }]), "the model was trained without column names; expected arrays of 2 cells"],
  [
    () => model.predictProbaInto(X, new Float32Array(3)),
    "out is of length 3; expected a Float32Array or Float64Array of length 4",
  ],
  [() => model.score(X, [0, 1]), "y row 0 is 0; expected a string, like the model's classes"],
  [() => named.predict([{ age: 1 }]), 'X row 0 has no column "city"'],
  [
    () => named.predict([{ age: 1, city: 4 }]),
    'X row 0, column "city" is 4; expected a string, as in training',
  ],
  [() => new IolGfmm(null), "IolGfmm: the options are null; expected an object"],
  [() => new IolGfmm({ theta: 0 }), "IolGfmm: option theta is 0; expected a number above 0"],
  [() => new IolGfmm({ gamma: [1, -2] }), "option gamma is [1, -2]; expected a number from"],
  [() => new IolGfmm({ gamma: [1, 2, 3] }).fit(X, y), "Option gamma has 3 values; expected 2"],
  [() => new IolGfmm({ keepColumns: ["id"] }).fit(X, y), 'keepColumns has "id"; the columns of X are 0 to 1'],
  [() => ensemble({ estimators: 2.5 }), "option estimators is 2.5; expected a whole number from 1 to 10000"],
  [
    () => ensemble({ sampleRate: "0.5" }),
    'option sampleRate is "0.5"; expected a number above 0 and at most 1',
  ],
  [() => ensemble({ members: [{ rows: [0] }] }), "members[0] has no features"],
  [
    () => ensemble({ members: [{ rows: [0], features: [0] }], estimators: 3 }),
    "estimators has no effect beside members",
  ],
  [
    () => ensemble({ members: [{ rows: [0, 2], features: [0] }] }).fit(X, y),
    "members[0]: option rows is [0, 2]; expected a list with each item a whole number from 0 to 1",
  ],
  [() => load("model.hbx"), 'load was given "model.hbx"; expected the model\'s bytes'],
  [() => load(model.save(), { backed: "js" }), 'load: unknown option "backed"'],
])("error %#", (act, message) => {
  expect(act).toThrow(HyperboxesError);
  expect(act).toThrow(message);
});

test("measurements given as labels are refused", () => {
  const values = Array.from({ length: 20_000 }, (_, row) => row / 7);
  expect(() =>
    train(
      values.map((value) => [value]),
      values,
    ),
  ).toThrow("y has over 2000 distinct labels by row 2000");
});
