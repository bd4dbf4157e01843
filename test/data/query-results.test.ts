// Results of the real libraries must give the model that plain records give.

import { DuckDBInstance } from "@duckdb/node-api";
import sqliteModule from "@sqlite.org/sqlite-wasm";
import * as arrow from "apache-arrow";
import { beforeAll, describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { crossValidate, HyperboxClassifier, IolGfmm, load, trainTestSplit } from "../../src/index";

const DAY = 86_400_000;
const random = new Random(1);
const records = Array.from({ length: 300 }, (_, row) => {
  const day = new Date(Date.UTC(2021, 0, 1) + random.below(800) * DAY);
  const at = new Date(Date.UTC(2023, 0, 1) + random.below(30 * 86_400) * 1000);
  const price = (random.below(20_000) - 5000) / 100;
  const views = 5e9 + random.below(1e6);
  const plan = ["basic", "gold", "trial"][random.below(3)];
  const embedding = [random.below(64) / 8, random.below(64) / 8];
  const signs = [
    day.getUTCDay() % 6 === 0,
    at.getUTCHours() > 15,
    price > 70,
    views > 5.0005e9,
    plan === "gold",
    embedding[1] > 4,
  ];
  const orNull = (value, every) => (row % every === 0 ? null : value);
  return {
    day: orNull(day, 17),
    at,
    price: orNull(price, 13),
    views: orNull(views, 19),
    plan: orNull(plan, 23),
    embedding: orNull(embedding, 29),
    churn: signs.filter(Boolean).length > 2 ? "yes" : "no",
  };
});
const plain = new HyperboxClassifier().fit(records, "churn");
const expected = plain.predictProba(records);

function expectAsPlain(X) {
  const model = new HyperboxClassifier().fit(X, "churn");
  expect(model.columns).toEqual(plain.columns);
  expect(model.predictProba(records)).toEqual(expected);
  expect(plain.predictProba(X)).toEqual(expected);
  expect(plain.score(X, "churn")).toBe(plain.score(records, "churn"));
}

test("plain records have every kind of column", () => {
  expect(plain.columns.map(({ kind }) => kind)).toEqual([
    "date",
    "date",
    "number",
    "number",
    "category",
    "array",
  ]);
  expect(plain.score(records, "churn")).toBeGreaterThan(0.85);
  expect(load(plain.save()).predictProba(records)).toEqual(expected);
});

describe("Arrow", () => {
  const decimal = (price) =>
    new Uint32Array(BigInt64Array.of(BigInt(Math.round(100 * price)), price < 0 ? -1n : 0n).buffer);
  function tableOf(rows, timestamp) {
    const vector = (name, type, convert = (cell) => cell) =>
      arrow.vectorFromArray(
        rows.map((row) => (row[name] === null ? null : convert(row[name]))),
        type,
      );
    return new arrow.Table({
      day: vector("day", new arrow.DateDay()),
      at: vector("at", timestamp, Number),
      price: vector("price", new arrow.Decimal(2, 12, 128), decimal),
      views: vector("views", new arrow.Int64(), BigInt),
      plan: vector("plan", new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32(), 7)),
      embedding: vector(
        "embedding",
        new arrow.FixedSizeList(2, new arrow.Field("item", new arrow.Float32(), true)),
      ),
      churn: vector("churn", new arrow.Utf8()),
    });
  }
  const table = tableOf(records, new arrow.TimestampMicrosecond());
  const chunked = tableOf(records.slice(0, 100), new arrow.TimestampSecond()).concat(
    tableOf(records.slice(100), new arrow.TimestampSecond()),
  );

  test.each([
    ["a table", () => table],
    ["a table of several chunks", () => chunked],
    [
      "a table from a file",
      () =>
        arrow.tableFromIPC(arrow.tableToIPC(tableOf(records, new arrow.TimestampNanosecond("Asia/Tokyo")))),
    ],
    ["a record batch", () => table.batches[0]],
    ["rows", () => chunked.toArray()],
    [
      "vectors",
      () => Object.fromEntries(table.schema.fields.map(({ name }) => [name, table.getChild(name)])),
    ],
  ])("%s", (_, make) => expectAsPlain(make()));

  test("one row, and a vector of labels", () => {
    expect(plain.predictOne(table.get(5))).toBe(plain.predictOne(records[5]));
    const model = new HyperboxClassifier().fit(table, table.getChild("churn"), { targetName: "churn" });
    expect(model.predictProba(records)).toEqual(expected);
  });

  test("splits and folds", () => {
    const scoresOf = (X) => crossValidate(new IolGfmm(), X, "churn", { folds: 3 }).accuracy;
    expect(scoresOf(table)).toBeDefined();
    expect(scoresOf(table)).toEqual(scoresOf(records));
    const held = trainTestSplit(table, "churn").test;
    expect(plain.predictProba(held.X)).toEqual(held.rows.map((row) => expected[row]));
  });
});

const literal = (cell) => {
  if (cell === null) return "NULL";
  return Array.isArray(cell) ? `[${cell}]` : `'${cell instanceof Date ? cell.toISOString() : cell}'`;
};

describe.each(["TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP_NS"])("DuckDB with %s", (timestamp) => {
  let result = null;
  beforeAll(async () => {
    const instance = await DuckDBInstance.create(":memory:");
    const connection = await instance.connect();
    const columns = `day DATE, "at" ${timestamp}, price DECIMAL(12, 2), views BIGINT, plan VARCHAR, embedding FLOAT[2], churn VARCHAR`;
    await connection.run(`CREATE TABLE customers (${columns})`);
    await connection.run(
      `INSERT INTO customers VALUES ${records.map((row) => `(${Object.values(row).map(literal)})`)}`,
    );
    result = await connection.runAndReadAll("SELECT * FROM customers");
    return () => {
      connection.closeSync();
      instance.closeSync();
    };
  });

  const forms = [
    "getRowObjects",
    "getRowObjectsJS",
    "getRowObjectsJson",
    "getColumnsObject",
    "getColumnsObjectJS",
    "getColumnsObjectJson",
  ];
  test.each(timestamp === "TIMESTAMP" ? forms : forms.slice(0, 1))("%s", (form) =>
    expectAsPlain(result[form]()),
  );
});

test("SQLite, whose dates and decimals are text, and whose large integers are bigints", async () => {
  const database = new (await sqliteModule({ print() {}, printErr() {} })).oo1.DB(":memory:");
  const large = ({ embedding: _, views, ...row }) => ({
    ...row,
    views: views && 2 ** 52 + (views - 5e9) * 2 ** 33,
  });
  const rows = records.map(large);
  database.exec(
    'CREATE TABLE customers (day DATE, "at" DATETIME, price TEXT, plan TEXT, churn TEXT, views INTEGER)',
  );
  for (const { day, at, price, plan, churn, views } of rows) {
    database.exec({
      sql: "INSERT INTO customers VALUES (date(?), datetime(?), ?, ?, ?, ?)",
      bind: [
        day?.toJSON() ?? null,
        at.toJSON(),
        price?.toFixed(2) ?? null,
        plan,
        churn,
        views && BigInt(views),
      ],
    });
  }
  const found = database.selectObjects("SELECT * FROM customers");
  database.close();
  expect(new Set(found.map(({ views }) => typeof views))).toEqual(new Set(["object", "number", "bigint"]));
  expect(new HyperboxClassifier().fit(found, "churn").predictProba(found)).toEqual(
    new HyperboxClassifier().fit(rows, "churn").predictProba(rows),
  );
});
