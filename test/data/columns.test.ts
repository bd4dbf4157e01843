import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { HyperboxClassifier, IolGfmm, load, RandomHyperboxes, trainTestSplit } from "../../src/index";

const rowsOf = (count, make, seed = 1) => {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => ({ ...make(random, row), noise: random.next() }));
};
const textOf = (bytes) => Buffer.from(bytes).toString("latin1");
const columnOf = (cell, options) =>
  new IolGfmm(options).fit(
    rowsOf(60, (_, row) => ({ cell: cell(row), label: row % 2 })),
    "label",
  ).columns[0];

describe.each([HyperboxClassifier, RandomHyperboxes])("$name", (Estimator) => {
  const heldOutScore = (rows) => {
    const { train, test } = trainTestSplit(rows, "label");
    return new Estimator().fit(train.X, train.y, { targetName: "label" }).score(test.X, test.y);
  };
  const shuffled = (rows) =>
    Array.from(new Random(2).shuffle(Int32Array.from(rows.keys())), (row) => rows[row]);
  const merchant = (random) => {
    const isCommon = random.next() < 0.45;
    const number = isCommon ? random.below(10) : 10 + random.below(1e9);
    return { merchant: `shop-${number}`, label: isCommon && number % 2 === 0 };
  };
  const readings = rowsOf(400, (_, row) => ({ reading: 300 + 2 * row, label: row > 150 }));

  test.each([
    ["ten merchants among thousands seen once", rowsOf(4000, merchant)],
    ["shuffled day counts", shuffled(rowsOf(400, (_, row) => ({ days: row, label: row > 250 })))],
    ["readings in steps of two", readings],
    ["shuffled readings", shuffled(readings)],
    [
      "whole numbers as text",
      rowsOf(400, (random) => ({ n: random.below(1e6) })).map(({ n, noise }) => ({
        n: `${n}`,
        noise,
        label: n > 4e5,
      })),
    ],
  ])("learns from %s", (_, rows) => expect(heldOutScore(rows)).toBeGreaterThanOrEqual(0.95));

  test.each([(row) => row + 1, (row) => 5000 - row, (row) => `${row}`, BigInt])(
    "does not learn from a row number, form %#",
    (number) => {
      expect(heldOutScore(rowsOf(400, (_, row) => ({ line: number(row), label: row < 200 })))).toBeLessThan(
        0.65,
      );
    },
  );

  test.each([0, 0.4, 0.8])("stores no rare value by name, when a share of %f is common", (share) => {
    const rows = rowsOf(600, (random, row) => ({
      email: random.next() < share ? "none" : `p${row}@example.com`,
      label: row % 2,
    }));
    expect(textOf(new Estimator().fit(rows, "label").save())).not.toContain("@example");
    let model = new Estimator();
    for (let start = 0; start < rows.length; start += 100) {
      const file = model.partialFit(rows.slice(start, start + 100), "label").save({ keptRows: true });
      expect(textOf(file)).not.toContain("@example");
      model = load(file);
    }
  });
});

test("rare and unseen values share one category", () => {
  const rows = rowsOf(100, (_, row) => ({ shop: row < 30 ? "big" : `small ${row}`, label: row < 30 }));
  const model = load(new IolGfmm().fit(rows, "label").save());
  expect(model.columns[0]).toMatchObject({ kind: "category", categories: ["big", "(other)"], pooled: true });
  expect(model.predict(["BIG", "small 50", "new"].map((shop) => ({ shop, noise: 0.5 })))).toEqual([
    true,
    false,
    false,
  ]);
});

test("numbers as text are numbers, unless they are codes or are listed as categorical", () => {
  for (const cell of [
    (row) => `${row % 3}`,
    (row) => `${row}.50`,
    (row) => (row % 2 ? 7n : "12.5"),
    (row) => (row % 2 ? "1e3" : 7),
  ])
    expect(columnOf(cell).kind).toBe("number");
  expect(columnOf((row) => ["1234", "0123"][row % 2]).categories).toEqual(["0123", "1234"]);
  expect(columnOf((row) => `1234567890123456789${row % 2}`).categories).toHaveLength(2);
  expect(columnOf((row) => [10115, 80331n][row % 2], { categorical: ["cell"] }).categories).toEqual([
    "10115",
    "80331",
  ]);
  expect(() => columnOf(String, { categorical: ["sell"] })).toThrow('Option categorical has "sell"');
});

test("a categorical column takes numbers after loading and in later batches", () => {
  const model = load(new IolGfmm({ categorical: [0] }).fit([[10115], [80331]], ["north", "south"]).save());
  expect(model.predict([[80331], ["10115"], [80331n]])).toEqual(["south", "north", "south"]);
  expect(model.partialFit([[50667]], ["west"]).predictOne([50667])).toBe("west");
});

test("a category matches in another spelling where only one fits", () => {
  const names = ["Zürich", "Oslo", "ab", "AB"];
  const model = new IolGfmm().fit(
    [...names, "Zürich".normalize("NFD")].map((name) => [name]),
    [...names, "Zürich"],
  );
  expect(model.columns[0].categories).toHaveLength(4);
  expect(model.predict([["Zürich".normalize("NFD")], [" OSLO "], ["ab"], ["AB"]])).toEqual(names);
  expect(model.predictProba([["Ab"]])).toEqual(model.predictProba([["Bergen"]]));
});

test("bigint labels and cells survive a file", () => {
  const labels = [2n ** 63n - 1n, 2n ** 63n - 2n];
  for (const model of [
    new IolGfmm().fit([[1n], [9n]], BigInt64Array.from(labels)),
    new HyperboxClassifier().partialFit([[1n], [9n]], labels),
  ])
    expect(load(model.save({ keptRows: true })).classes).toEqual(labels.toReversed());
  expect(new IolGfmm().fit([[1n], [9n]], labels).predict([[2], [8n]])).toEqual(labels);
});

describe("the forms of X", () => {
  const lists = rowsOf(40, () => ({})).map(({ noise }, row) => [Math.floor(100 * noise), row % 7]);
  const y = lists.map(([first]) => first > 50);
  const featureNames = ["lower", "data"];
  const file = new IolGfmm().fit(lists, y, { featureNames }).save();

  test.each([Uint8Array, Int16Array, Uint32Array, Float32Array, BigInt64Array])("a flat $name", (Values) => {
    const data = Values.from(lists.flat(), Values === BigInt64Array ? BigInt : Number);
    expect(new IolGfmm().fit({ data, rows: 40, columns: 2 }, y, { featureNames }).save()).toEqual(file);
  });

  test("columns, even if their names are those of other forms", () => {
    const X = {
      lower: lists.map(([first]) => first),
      data: { codes: Uint8Array.from(lists, (row) => 6 - row[1]), values: [6, 5, 4, 3, 2, 1, 0] },
    };
    expect(new IolGfmm().fit(X, { codes: y.map(Number), values: [false, true] }).save()).toEqual(file);
  });

  test("a dictionary's text is categories", () => {
    const { columns } = new IolGfmm().fit({ zip: { codes: [0, 1, -1], values: ["12", "34"] } }, [0, 1, 1]);
    expect(columns[0].categories).toEqual(["12", "34"]);
  });

  test.each([
    [{ a: [1, 2], b: [1] }, 'X column "b" has 1 row; expected 2, like column "a"'],
    [{ a: [1, 2], b: 3 }, 'X column "b" is 3; expected an array'],
    [{ a: { codes: [0, 2], values: ["x"] } }, 'X column "a", row 1 has the code 2 but 1 value'],
    [{ a: [[1, 2], [1]] }, 'X row 1, column "a" is [1]; expected an array of 2 finite numbers'],
    [{ a: Float64Array.of(1, Infinity) }, 'X row 1, column "a" is Infinity; expected a finite number'],
    [{ a: [{}, {}] }, 'X row 0, column "a" is an object; expected a number, a string'],
  ])("error %#", (X, message) => expect(() => new IolGfmm().fit(X, [0, 1])).toThrow(message));

  test("a column that the model needs must be there", () => {
    expect(() => load(file).predict({ lower: [1], other: [1] })).toThrow('has no column "data"');
  });
});

describe("the target", () => {
  const rows = rowsOf(100, (random) => ({ churn: random.next() > 0.5, age: random.below(9) }));
  const y = rows.map(({ churn }) => churn);

  test("is never a feature", () => {
    const models = [
      new IolGfmm().fit(rows, "churn"),
      new IolGfmm().fit(rows, y, { targetName: "churn" }),
      new HyperboxClassifier().partialFit(rows.slice(0, 10), "churn").partialFit(rows, "churn"),
    ];
    for (const model of models)
      expect([model.targetName, ...model.columns.map(({ name }) => name)]).toEqual(["churn", "age", "noise"]);
    const ofLists = new IolGfmm().fit(rows.map(Object.values), "churn", {
      featureNames: Object.keys(rows[0]),
    });
    expect(ofLists.columns[0]).toEqual({ name: "churn", kind: "ignored", reason: "target" });
    expect(ofLists.predictProba(rows)).toEqual(models[0].predictProba(rows));
  });

  test("must be a column of X", () => {
    expect(() => new IolGfmm().fit(rows, "chrun")).toThrow('whose columns are "churn", "age", "noise"');
    expect(() => new IolGfmm().fit([[1]], "churn")).toThrow("give them with featureNames");
  });

  test("is refused if it is continuous, but not for having many numbered classes", () => {
    const X = rowsOf(500, () => ({}));
    for (const price of [(row) => 9.99 + row, (row) => 1000 + 7 * row, (row) => `${row}.50`])
      expect(() =>
        new IolGfmm().fit(
          X,
          X.map((_, row) => price(row)),
        ),
      ).toThrow("y looks continuous: it has 500 different numbers");
    expect(
      new IolGfmm().fit(
        X,
        X.map((_, row) => row % 250),
      ).classes,
    ).toHaveLength(250);
    const rated = X.map((row, at) => ({ ...row, rating: (at % 30) / 2 }));
    expect(
      new IolGfmm({ categorical: ["rating"] }).fit(rated, "rating").partialFit(rated, "rating").classes,
    ).toHaveLength(30);
  });

  test("holds classes if its whole numbers lie close together, and amounts if they do not", () => {
    const train = (rows, label) =>
      new IolGfmm().fit(
        rowsOf(rows, (random) => ({ label: label(random.below(100)) })),
        "label",
      );
    for (const first of [-1, 0, 1, 1001]) expect(() => train(300, (drawn) => first + drawn)).not.toThrow();
    expect(() => train(120, (drawn) => drawn)).not.toThrow();
    expect(() => train(340, (drawn) => 2700 + 25 * drawn)).toThrow("looks continuous");
    expect(() => train(100, (drawn) => 400 + drawn)).toThrow("looks continuous");
  });

  test("is pointed out where a column gives it away", () => {
    const leaky = rows.map((row) => ({
      ...row,
      status: row.churn ? "closed" : "open",
      refund: Number(row.churn) + row.noise,
      left: row.churn ? row.age : null,
    }));
    const { columns } = load(new HyperboxClassifier().fit(leaky, "churn").save());
    expect(columns.filter(({ givesLabel }) => givesLabel).map(({ name }) => name)).toEqual([
      "status",
      "refund",
      "left",
    ]);
  });
});
