import { describe, expect, test } from "vitest";
import { HyperboxClassifier, IolGfmm, load } from "../../src/index";

const ROWS = 120;
const amountOf = (row) => ((row * 37) % ROWS) * 25;
const rowsOf = (cell) =>
  Array.from({ length: ROWS }, (_, row) => ({
    cell: cell(amountOf(row), row),
    other: row % 7,
    label: amountOf(row) > 1200,
  }));
const train = (cell) => new IolGfmm().fit(rowsOf(cell), "label");
const dayOf = (amount) => new Date(Date.UTC(2020, 0, amount / 25)).toISOString().slice(0, 10);

describe.each([
  ["numbers", Number],
  ["numbers as text", String],
  ["dates", dayOf],
])("among %s", (_, write) => {
  const fillers = ["N/A", " ", "NaN", "null", "-", "#N/A", "?", "0000-00-00 00:00:00"];
  const [plain, filled] = [() => null, (row) => fillers[row]].map((gap) =>
    rowsOf((amount, row) => (row < fillers.length ? gap(row) : write(amount))),
  );

  test("a placeholder is a missing cell", () => {
    const [model, twin] = [plain, filled].map((rows) => new HyperboxClassifier().fit(rows, "label"));
    expect(twin.predictProba(filled)).toEqual(model.predictProba(plain));
    expect(twin.explain(filled[0]).text).toBe(model.explain(plain[0]).text);
    expect(twin.novelty(filled)).toEqual(model.novelty(plain));
  });

  test("a placeholder is a missing cell in a stream too", () => {
    const [model, twin] = [plain, filled].map((rows) => {
      const begun = new HyperboxClassifier().partialFit(rows.slice(0, 40), "label");
      return load(begun.save({ keptRows: true })).partialFit(rows, "label");
    });
    expect(twin.predictProba(filled)).toEqual(model.predictProba(plain));
  });
});

test("among words, a placeholder is a value", () => {
  expect(train((_, row) => ["none", "some"][row % 2]).columns[0].categories).toEqual(["none", "some"]);
});

test.each([
  ["signs", (amount) => (amount > 999 ? `+${amount - 999}` : `${amount - 999}`), (amount) => amount - 999],
  ["money", (amount) => `-$${amount.toLocaleString("en-US")}.50`, (amount) => -amount - 0.5],
  ["one padded cell", (amount) => (amount === 25 ? "025" : `${amount}`), Number],
])("text with %s is read as numbers", (_, write, value) => {
  expect(train(write).predictProba(rowsOf(write))).toEqual(train(value).predictProba(rowsOf(value)));
});

test.each([
  ["one postcode with a zero", (_, row) => (row === 9 ? "01234" : `${10_000 + (row % 5)}`)],
  [
    "postcodes that are numbers where they can be",
    (_, row) => (row % 5 === 4 ? "01234" : 10_000 + (row % 5)),
  ],
  ["dialling codes", (_, row) => ["+1", "+44", "+353"][row % 3]],
  ["diagnoses", (_, row) => (row % 30 < 5 ? `V${row % 30}` : `${250 + (row % 30)}`)],
])("%s are categories", (_, write) => expect(train(write).columns[0].kind).toBe("category"));

test.each([
  ["stray words", (amount, row) => ["ask", "tbd", "free", "unknown", "soon"][row] ?? `${amount}`],
  ["decimal commas", (amount) => `${amount},50`],
  ["percentages", (amount) => `${amount}%`],
])("numbers with %s are refused, not dropped", (_, write) => {
  expect(() => train(write)).toThrow(/X row 0, column "cell" is .*; expected a number/);
});

test("whole prices as text are refused as a target, but codes are not", () => {
  const classesOf = (write) => new IolGfmm().fit(rowsOf(write), "cell").classes;
  expect(() => classesOf(String)).toThrow("looks continuous");
  expect(classesOf((amount) => `${10_000 + amount}`)).toHaveLength(ROWS);
});

test("months are dates, in their order", () => {
  const monthOf = (amount) => dayOf(31 * amount).slice(0, 7);
  const model = new HyperboxClassifier().fit(rowsOf(monthOf), "label");
  expect(model.predict(["2001-01", "2050-06"].map((cell) => ({ cell, other: 0 })))).toEqual([false, true]);
  expect(train((_, row) => `${1230 + (row % 3)}-05`).columns[0].kind).toBe("category");
});

test("addresses that each come three times are not stored", () => {
  expect(train((_, row) => `p${row % 40}@example.com`).columns[0].reason).toBe("identifier");
});

describe("a tiny table", () => {
  const tableOf = (count, write) =>
    Array.from({ length: count }, (_, row) => ({ cell: write(row), size: row, label: row % 2 }));
  const textOf = (bytes) => Buffer.from(bytes).toString("latin1");

  describe.each([HyperboxClassifier, IolGfmm])("$name", (Estimator) => {
    test.each([
      [1, "@example.com"],
      [3, "@example.com"],
      [4, " 555 0100"],
      [12, " Smith"],
    ])("of %i rows stores no %j", (count, ending) => {
      const rows = tableOf(count, (row) => `${"abcdefghijkl"[row]}${ending}`);
      for (const method of ["fit", "partialFit"])
        expect(textOf(new Estimator()[method](rows, "label").save({ keptRows: true }))).not.toContain(ending);
    });

    test("stores no address that comes one row at a time", () => {
      const model = new Estimator();
      for (const row of tableOf(12, (at) => `p${at}@example.com`))
        expect(textOf(model.partialFit([row], "label").save({ keptRows: true }))).not.toContain("@example");
    });
  });

  test("keeps its few words", () => {
    const towns = ["New York", "Oslo", "Rome"];
    const { columns } = new IolGfmm().fit(
      tableOf(3, (row) => towns[row]),
      "label",
    );
    expect(columns[0].categories).toEqual(towns);
  });

  test("leaves out row numbers that begin at 1001", () => {
    const rows = tableOf(60, (row) => 1001 + row).map((row) => ({ ...row, size: row.size % 7 }));
    expect(new IolGfmm().fit(rows, "label").columns[0].reason).toBe("identifier");
  });
});

test("an embedding as JSON text is read as its numbers, and a list of whole numbers stays text", () => {
  const embed = (amount) => Array.from({ length: 16 }, (_, at) => Math.sin(at + amount / 1000) / 10 ** at);
  const asText = (amount) => JSON.stringify(embed(amount));
  const [plain, written] = [embed, asText].map((cell) => new HyperboxClassifier().fit(rowsOf(cell), "label"));
  expect(written.save()).toEqual(plain.save());
  expect(written.predictProba(rowsOf(asText))).toEqual(plain.predictProba(rowsOf(embed)));
  const basketOf = (_, row) => JSON.stringify(new Array(15 + (row % 3)).fill(1));
  expect(train(basketOf).columns[0].kind).toBe("category");
});
