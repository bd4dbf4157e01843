import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { HyperboxesError, load } from "../../src/index";
import { ESTIMATORS } from "../support/estimators";
import { flatMatrix, randomTable, records } from "../support/tables";

const { X, y } = randomTable(1, { rows: 120, columns: 4 });
const queries = randomTable(2, { rows: 70, columns: 4, shape: (value) => 1.4 * value - 0.3 }).X;

/** Two classes that the first column separates, with `scale` applied to it. */
function separable(scale = (value) => value) {
  const random = new Random(3);
  const labels = Array.from({ length: 80 }, (_, row) => row % 2);
  return { X: labels.map((label) => [scale(label + 0.4 * random.next())]), y: labels };
}

test("the suite finds the estimators", () => {
  expect(ESTIMATORS.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["IolGfmm", "RandomHyperboxes"]));
});

describe.each(ESTIMATORS)("$name", ({ create, Estimator, kind, backend }) => {
  const model = create().fit(X, y);

  test("runs on the backend that was asked for", () => {
    expect(model.backend).toBe(backend);
  });

  test("refuses to be used before it is fitted", () => {
    const unfitted = create();
    const uses = [
      (m) => m.predict(X),
      (m) => m.predictProba(X),
      (m) => m.score(X, y),
      (m) => m.save(),
      (m) => m.classes,
    ];
    for (const use of uses) expect(() => use(unfitted)).toThrow(`This ${kind} is not fitted`);
  });

  test("refuses unknown options at construction", () => {
    expect(() => create({ thetta: 0.1 })).toThrow(/unknown option "thetta"; the options are .*backend/);
    expect(() => create({ backend: "gpu" })).toThrow(
      'option backend is "gpu"; expected "auto" or "wasm" or "js"',
    );
  });

  test("a second fit starts afresh", () => {
    const other = separable();
    const refitted = create().fit(other.X, other.y);
    expect(refitted.fit(X, y)).toBe(refitted);
    expect(Buffer.compare(refitted.save(), model.save())).toBe(0);
  });

  test("a failed fit leaves the earlier model usable", () => {
    const before = model.predictProba(queries);
    expect(() => model.fit([[1], [Infinity]], ["a", "b"])).toThrow(HyperboxesError);
    expect(model.predictProba(queries)).toEqual(before);
  });

  test("probabilities sum to 1, and predict names a largest one", () => {
    const labels = model.predict(queries);
    for (const [row, shares] of model.predictProba(queries).entries()) {
      expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
      expect(Math.min(...shares)).toBeGreaterThanOrEqual(0);
      expect(shares[model.classes.indexOf(labels[row])]).toBe(Math.max(...shares));
    }
  });

  test("a row's answer does not depend on its batch", () => {
    expect(queries.map((row) => model.predictOne(row))).toEqual(model.predict(queries));
    expect(queries.map((row) => model.predictProba([row])[0])).toEqual(model.predictProba(queries));
    expect(model.predict([])).toEqual([]);
  });

  test("every form of X gives the same answers", () => {
    const expected = model.predictProba(queries);
    const names = ["a", "__proto__", "constructor", "d"];
    expect(create().fit(flatMatrix(X), Int32Array.from(y)).predictProba(flatMatrix(queries))).toEqual(
      expected,
    );
    expect(model.predictProba(queries.map((row) => Float64Array.from(row)))).toEqual(expected);
    const shuffled = records(
      queries.map((row) => [...row, "extra"].reverse()),
      [...names, "other"].reverse(),
    );
    expect(create().fit(records(X, names), y).predictProba(shuffled)).toEqual(expected);
    const out = model.predictProbaInto(queries, new Float32Array(queries.length * 3));
    expect(out).toEqual(Float32Array.from(expected.flat()));
  });

  test("save and load keep the whole model", () => {
    const copy = load(model.save(), { backend });
    expect(copy).toBeInstanceOf(Estimator);
    expect(copy.options).toEqual(model.options);
    expect(copy.predictProba(queries)).toEqual(model.predictProba(queries));
    expect(Buffer.compare(copy.save(), model.save())).toBe(0);
  });

  test.each([[[-1, 1]], [[11, 42]], [["no", "yes"]], [[false, true]], [["", "__proto__"]], [[0.5, 1e21]]])(
    "labels %j come back as they went in",
    (classes) => {
      const set = separable();
      const labels = set.y.map((label) => classes[label]);
      const copy = load(create().fit(set.X, labels).save());
      expect(copy.classes).toEqual(classes);
      expect(copy.predict(set.X)).toEqual(labels);
    },
  );

  test.each([
    ["timestamps", (value) => 1.7e12 + 1000 * value],
    ["tiny values", (value) => 1e-9 * value],
    ["huge values", (value) => 1.7e308 * (value - 0.7)],
  ])("learns from %s beside a constant column", (_, scale) => {
    const set = separable(scale);
    const fitted = create().fit(
      set.X.map(([value]) => [value, 7]),
      set.y,
    );
    const outside = [
      [scale(-0.2), 7],
      [scale(0.2), -3e9],
      [scale(1.2), 8],
      [scale(1.6), 7],
    ];
    expect(fitted.predict(outside)).toEqual([0, 0, 1, 1]);
  });

  test("one row, one class and two rows just work", () => {
    expect(
      create()
        .fit([[1, 2]], ["a"])
        .predictProba([[5, 0]]),
    ).toEqual([[1]]);
    expect(
      create()
        .fit(
          X,
          y.map(() => true),
        )
        .predict(queries),
    ).toEqual(queries.map(() => true));
    expect(
      create()
        .fit(
          [
            [0, 5],
            [1, 9],
          ],
          ["a", "b"],
        )
        .predict([
          [0.1, 5],
          [0.9, 9],
        ]),
    ).toEqual(["a", "b"]);
  });

  test("does not change or keep its input", () => {
    const rows = structuredClone(X);
    const fitted = create().fit(rows, y);
    expect(rows).toEqual(X);
    for (const row of rows) row.fill(0);
    expect(fitted.predictProba(queries)).toEqual(model.predictProba(queries));
  });
});
