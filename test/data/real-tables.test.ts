import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { IolGfmm, load } from "../../src/index";
import { ESTIMATORS } from "../support/estimators";

/** Sorted by class, as exports often are, so that the row number gives the class away. */
function customers(seed, count) {
  const random = new Random(seed);
  const y = Array.from({ length: count }, (_, row) => (row < count / 2 ? "stays" : "leaves"));
  const X = y.map((label, row) => ({
    number: row + 1,
    email: `${label}${random.below(1e9)}@example.com`,
    note: `called about order ${random.below(1e9)}`,
    spend: row % 10 === 3 ? null : 40 * random.next() + (label === "stays" ? 50 : 0),
    plan:
      row % 10 === 6 ? "" : (label === "stays" ? ["gold", "__proto__"] : ["trial", "basic"])[random.below(2)],
    active: label === "stays",
    country: "NO",
    fax: null,
  }));
  return { X, y };
}

describe.each(ESTIMATORS.filter(({ backend }) => backend === "wasm"))("$name", ({ create }) => {
  const train = customers(1, 200);
  const fresh = customers(2, 100);
  const model = load(create().fit(train.X, train.y).save());

  test("reports how it understood each column", () => {
    expect(model.columns).toEqual([
      { name: "number", kind: "ignored", reason: "identifier" },
      { name: "email", kind: "ignored", reason: "identifier" },
      { name: "note", kind: "ignored", reason: "free text" },
      { name: "spend", kind: "number" },
      { name: "plan", kind: "category", categories: ["__proto__", "basic", "gold", "trial"] },
      { name: "active", kind: "category", categories: [false, true], givesLabel: true },
      { name: "country", kind: "ignored", reason: "constant" },
      { name: "fax", kind: "ignored", reason: "empty" },
    ]);
  });

  test("needs only the columns that it uses, and is not swayed by the others", () => {
    expect(model.score(fresh.X, fresh.y)).toBeGreaterThan(0.97);
    const bare = fresh.X.map(({ spend, plan, active }) => ({ active, plan, spend }));
    expect(model.predictProba(bare)).toEqual(model.predictProba(fresh.X));
  });

  test("answers from the other columns for an unseen category or a missing cell", () => {
    const rows = [
      { spend: 80, plan: "new", active: true },
      { spend: 5, plan: null, active: false },
      { spend: undefined, plan: "trial", active: false },
    ];
    expect(model.predict(rows)).toEqual(["stays", "leaves", "leaves"]);
  });

  test("is not blinded by an outlier", () => {
    const random = new Random(3);
    const X = Array.from({ length: 600 }, () => [random.next(), random.next()]);
    const y = X.map(([first]) => first > 0.5);
    const fitted = create().fit([[1e12, 0.5], ...X.slice(0, 300)], [true, ...y.slice(0, 300)]);
    expect(fitted.score(X.slice(300), y.slice(300))).toBeGreaterThan(0.9);
  });
});

describe("columns that only look like identifiers", () => {
  const y = Array.from({ length: 60 }, (_, row) => row < 30);
  const kindOf = (name, cell, options) =>
    new IolGfmm(options).fit(
      y.map((_, row) => ({ [name]: cell(row), other: row % 7 })),
      y,
    ).columns[0].kind;

  test("are kept when they may be years, timestamps or measurements", () => {
    expect(kindOf("year", (row) => 1950 + row)).toBe("number");
    expect(kindOf("at", (row) => 1.7e12 + row)).toBe("number");
    expect(kindOf("age", (row) => 20 + row)).toBe("number");
    expect(kindOf("paid", (row) => 37 * row)).toBe("number");
  });

  test("are left out when their name says so, unless they are asked for", () => {
    for (const name of ["ID", "customer_id", "PassengerId", "CUSTOMERID", "order_no"])
      expect(kindOf(name, (row) => 37 * row)).toBe("ignored");
    expect(kindOf("id", (row) => Math.max(1, row))).toBe("ignored");
    expect(kindOf("id", (row) => row, { keepColumns: ["id"] })).toBe("number");
  });

  test("are kept when there is nothing else", () => {
    expect(
      new IolGfmm()
        .fit(
          y.map((_, row) => [row]),
          y,
        )
        .predict([[3], [55]]),
    ).toEqual([true, false]);
  });

  test("are numbers when they are numbers written as text", () => {
    expect(kindOf("size", (row) => `${row}.5`)).toBe("number");
  });
});

test("a key that some training records lack may be absent later", () => {
  const model = new IolGfmm().fit([{ a: 0, b: 0 }, { a: 1 }, { a: 1, b: 1 }], ["low", "high", "high"]);
  expect(model.predictOne({ a: 0.1 })).toBe("low");
  expect(() => model.predictOne({ b: 1 })).toThrow('X row 0 has no column "a"');
});
