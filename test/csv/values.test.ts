import { describe, expect, test } from "vitest";
import { parseCsv } from "../../src/csv/index";
import { lines } from "../cli/support";

const parse = (cells: string[], options = {}) =>
  parseCsv(`x;kind\n${lines(cells.length, (row) => `${cells[row]};a`)}`, { target: "kind", ...options });
const read = (cells: string[], options = {}) => {
  const { y, row } = parse(cells, options);
  return y.map((_, at) => row(at)[0]);
};
const many = (count: number, cell: (row: number) => string) =>
  Array.from({ length: count }, (_, row) => cell(row));

describe("dates", () => {
  test.each([
    ...[
      "25.09.2023",
      "25.9.2023",
      "25. 9. 2023",
      "25.09.23",
      "25-09-2023",
      "25/9/23",
      "9/25/2023",
      "2023/9/25",
    ],
    ...[
      "2023.09.25",
      "25-Sep-23",
      "25SEP2023",
      "25 September 2023",
      "Sept. 25th, 2023",
      "Monday, September 25, 2023",
    ],
  ])("%s", (text) => {
    expect(read([text])).toEqual([new Date("2023-09-25")]);
  });

  test.each([
    ["9/25/2023 2:30 PM", "2023-09-25T14:30Z"],
    ["9/25/2023 12:05:09 am", "2023-09-25T00:05:09Z"],
    ["25.09.2023 4:30:01,5", "2023-09-25T04:30:01.5Z"],
    ["Mon, 25 Sep 2023 14:30:00 +0200", "2023-09-25T12:30Z"],
    ["2023-09-25 9:30", "2023-09-25T09:30Z"],
    ["2023-09-25 14:30:00 CEST", "2023-09-25T14:30Z"],
    ["Mon Sep 25 2023 14:30:00 GMT+0200 (Central European Summer Time)", "2023-09-25T12:30Z"],
    ["25-SEP-23 02.30.00.000000 PM", "2023-09-25T14:30Z"],
    ["2023年9月25日", "2023-09-25"],
    ["2023-09", "2023-09-01"],
    ["September 2023", "2023-09-01"],
    ["31/12/69", "1969-12-31"],
  ])("%s is %s", (text, iso) => {
    expect(read([text])).toEqual([new Date(iso)]);
  });

  test.each(["1.2.10", "31.02.2023", "20-45-67", "10 items 20", "192.168.0.1"])("%s is text", (text) => {
    expect(read([text])).toEqual([text]);
  });

  test("seasons are no months", () => {
    const seasons = many(13, (row) => `${2001 + row}-${String(row + 2).padStart(2, "0")}`);
    expect(read(seasons)).toEqual(seasons);
  });

  test("one cell settles the order for all, wherever it stands", () => {
    expect(read(["1/2/2024", "", "1/13/2024"])).toEqual([
      new Date("2024-01-02"),
      null,
      new Date("2024-01-13"),
    ]);
    const table = parseCsv("from,to\n1/2/2024,13/2/2024\n");
    expect([table.row(0)[0], table.fitOptions.notation.dateOrder]).toEqual([
      new Date("2024-02-01"),
      "day-first",
    ]);
  });

  test.each([
    [["13/1/2024", "1/13/2024"], /line 3.*does not fit the day-first order of "13\/1\/2024" on line 2/],
    [["13/1/2024", "14/1/2024", "soon"], /line 4.*"soon" is not a date.*\{ missing: \["soon"\] \}/],
    [["1/1/2024", "1/2/2024"], /line 3.*\{ dateOrder: "day-first" \}/],
  ])("%j are refused", (cells, message) => {
    expect(() => read(cells)).toThrow(message);
  });
});

test("codes with more digits than a float holds are kept apart", () => {
  const cells = many(600, (row) => `1234567890123456${1000 + row}`);
  expect(read(cells)).toEqual(cells);
});

test("what programs write for a missing label is no class", () => {
  const { y, unlabelledRows } = parseCsv("x,kind\n1,a\n2,#N/A\n3,NaN\n4,\\N\n5,NA\n", { target: "kind" });
  expect([y, unlabelledRows]).toEqual([["a", "NA"], 3]);
});

// Past some thousands of distinct values, a column is parsed as it arrives. That must change nothing.
describe("columns of many values", () => {
  const ROWS = 70_000;

  test("numbers, among missing cells", () => {
    const values = many(ROWS, (row) => (row % 7 === 0 ? Number.NaN : row / 8 - 999));
    const cells = values.map((value, row) => (Number.isNaN(value) ? ["", "NA"][row % 2] : String(value)));
    expect(read(cells)).toEqual(values);
    expect(read(cells, { missing: ["7000"] })).toEqual(
      values.map((value) => (value === 7000 ? Number.NaN : value)),
    );
  });

  test("a decimal mark that only the last cell shows", () => {
    const cells = many(ROWS, (row) => String(row + 1000).replace(/(\d{3})$/, row % 2 ? ".$1" : "$1"));
    expect(read([...cells, "0,5"])).toEqual([...many(ROWS, (row) => row + 1000), 0.5]);
    expect(() => read(cells)).toThrow('line 3, column "x": "1.001" could be');
  });

  test.each([
    ["oops", /line 70002.*"oops" is not a number/],
    ["1,5", /line 70002.*does not fit the decimal point of "0.5" on line 2/],
  ])("a late %s", (cell, message) => {
    expect(() => read([...many(ROWS, (row) => `${row}.5`), cell])).toThrow(message);
  });

  test("whole numbers that turn out to be codes", () => {
    const cells = [...many(ROWS, (row) => String(10_000 + row)), "01234"];
    expect(read(cells)).toEqual(cells);
  });

  test("times whose order shows late", () => {
    const times = many(ROWS, (row) => new Date(Date.UTC(2024, 1, 1) + 20_000 * row));
    const cells = times.map((time) =>
      time.toISOString().replace(/(\d+)-(\d+)-(\d+)T(.{8}).*/, "$3/$2/$1 $4"),
    );
    expect(read(cells)).toEqual(times);
  });

  test("identifiers are given up, unless they are asked for", () => {
    const text = `id,x,kind\n${lines(270_000, (row) => `u${row},1,a`)}`;
    const table = parseCsv(text, { target: "kind" });
    expect([table.columns[0].role, Object.keys(table.X), table.notes.length]).toEqual([
      "identifier",
      ["x"],
      1,
    ]);
    expect(parseCsv(text, { target: "kind", use: ["id"] }).row(269_999)).toEqual(["u269999", 1]);
  });
});

describe("closing rows", () => {
  const BODY = "basic,1\nplus,2\nbasic,3\nplus,4\n";
  const labels = (rows: string) => parseCsv(`kind,income\n${rows}`, { target: "kind" }).y.join();

  test.each([
    "Total,10",
    "Grand Total,10\n,\n",
    "SUM:,10\nAverage,2.5",
    "Summe,",
    "plus Total,6\nGrand Total,10",
  ])("%j is skipped", (end) => {
    expect(labels(BODY + end)).toBe("basic,plus,basic,plus");
  });

  test.each([
    ["Total,5\nbasic,1\nplus,2\nTotal,7", "Total,basic,plus,Total"],
    [`${BODY}Average,2`, "basic,plus,basic,plus,Average"],
    [`Total,1\n${BODY}${BODY}Total,2`, "Total,basic,plus,basic,plus,basic,plus,basic,plus,Total"],
  ])("%j is data", (rows, expected) => {
    expect(labels(rows)).toBe(expected);
  });
});
