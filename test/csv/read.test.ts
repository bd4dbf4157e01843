import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { CsvError, parseCsv, previewCsv, readCsv } from "../../src/csv/index";
import { IolGfmm, load } from "../../src/index";
import { load as loadPredictor } from "../../src/predict";
import { lines } from "../cli/support";

const TEXT = "size;town;kind\n1,5;Köln;a\n\n2.000,5;Oslo;b\n7;Oslo;\n";
const BYTES = new TextEncoder().encode(TEXT);
const LONG = `x,kind\n${lines(400_000, (row) => `${row}.25,a`)}`;
const rowsOf = ({ rowCount, row }) => Array.from({ length: rowCount }, (_, at) => row(at));
const byteByByte = (bytes) => Readable.from(Array.from(bytes, (byte) => Uint8Array.of(byte)));
const utf16 = Buffer.from(`\uFEFF${TEXT}`, "utf16le");

test.each([
  ["text", () => TEXT],
  ["bytes", () => BYTES],
  ["an ArrayBuffer", () => BYTES.buffer],
  ["a File", () => new File([TEXT], "towns.csv")],
  ["a web stream", () => new Response(TEXT).body],
  ["single bytes", () => byteByByte(BYTES)],
  ["gzip in single bytes", () => byteByByte(gzipSync(TEXT))],
  ["UTF-16 in single bytes", () => byteByByte(utf16)],
  ["big-endian UTF-16", () => Buffer.from(utf16).swap16()],
])("reads %s", async (_, source) => {
  const table = await readCsv(source(), { target: "kind" });
  expect(rowsOf(table)).toEqual([
    [1.5, "Köln"],
    [2000.5, "Oslo"],
  ]);
  expect(table).toMatchObject({ y: ["a", "b"], unlabelledRows: 1, notes: [] });
  expect([table.lineOf(0), table.lineOf(1)]).toEqual([2, 4]);
});

test("windows-1252 has its own letters", () => {
  const bytes = Buffer.from("sign,x\n\x80\x9c,1\n", "latin1");
  expect(parseCsv(bytes, { encoding: "windows-1252" }).row(0)).toEqual(["€œ", 1]);
});

test("says what became of each column", () => {
  const setAside = { weight: { column: "w", kind: "number" }, group: {} };
  const table = parseCsv(",zip,w,note,kind\n0,12,2,x,a\n1,34,3,y,b\n", {
    target: "kind",
    categorical: ["zip"],
    ignore: ["4"],
    setAside,
  });
  expect(table.columns).toEqual([
    { name: "Unnamed: 0", role: "feature", kind: "number" },
    { name: "zip", role: "feature", kind: "category" },
    { name: "w", role: "set aside", kind: "number" },
    { name: "note", role: "ignored" },
    { name: "kind", role: "target", kind: "category" },
  ]);
  expect([table.setAside, table.keepColumns, table.row(1)]).toEqual([{ weight: [2, 3] }, ["zip"], [1, "34"]]);
});

test("spaces before quotes are dropped, but not inside a cell", () => {
  expect(parseCsv('a, b\n1, "x, ""y"", z"\n2,"p, "" q"\n3, "6" pipe\n').X.b.values).toEqual([
    'x, "y", z',
    'p, " q',
    '"6" pipe',
  ]);
});

describe("with a model", () => {
  const table = parseCsv("code;price;kind\n01;0,5;a\n02;2500,5;b\n", { target: "kind" });
  const bytes = new IolGfmm().fit(table.X, table.y, table.fitOptions).save();

  test.each([load, loadPredictor])("columns are read as it learnt them", (open) => {
    const model = open(bytes);
    const fresh = parseCsv("extra,Price,code\nx,2.500,2\n,,\n", { model });
    expect(rowsOf(fresh)).toEqual([
      ["02", 2500],
      [null, Number.NaN],
    ]);
    expect(model.predict(fresh.X)[0]).toBe("b");
  });

  test("the file's own cells come before what the model remembers", () => {
    const fresh = parseCsv("code,price,kind\n01,2.500,A\n01,0.5,a\n", { model: load(bytes), labelled: true });
    expect([fresh.row(0), fresh.y]).toEqual([
      ["01", 2.5],
      ["a", "a"],
    ]);
  });

  test("a model without names takes the columns by position", () => {
    const model = new IolGfmm().fit([[1], [9]], [false, true]);
    const fresh = parseCsv("x,ok\n9,TRUE\n", { model, target: "ok" });
    expect([model.predict(fresh.X), fresh.y]).toEqual([[true], [true]]);
  });
});

test.each([TEXT, `Survey;spring\nSource:;office;\n${TEXT}`])(
  "a preview finds the header of %j",
  async (text) => {
    expect(await previewCsv(text, { rows: 1 })).toEqual({
      names: ["size", "town", "kind"],
      hasHeader: true,
      delimiter: ";",
      rows: [["1,5", "Köln", "a"]],
    });
  },
);

test("progress rises to 1", async () => {
  const shares = [];
  await readCsv(new Blob([gzipSync(LONG)]), { onProgress: ({ share }) => shares.push(share) });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares[0] < 1, shares.at(-1)]).toEqual([true, 1]);
});

test("an abort rejects with its reason, and closes the stream", async () => {
  const controller = new AbortController();
  const stream = Readable.from([Buffer.from(LONG), Buffer.from(LONG)]);
  const reading = readCsv(stream, {
    signal: controller.signal,
    onProgress: () => controller.abort("enough"),
  });
  await expect(reading).rejects.toBe("enough");
  await expect.poll(() => stream.destroyed).toBe(true);
});

test("a stream's own failure is passed on, also through gzip", async () => {
  async function* broken() {
    yield gzipSync(LONG).subarray(0, 100_000);
    throw new Error("connection lost");
  }
  await expect(readCsv(broken())).rejects.toThrow("connection lost");
});

test("an error has the file's own line, and the column", async () => {
  const error = await readCsv(new File(['\n\nx,note\n1,"a\nb"\n\n2,c\nten,d\n'], "a.csv")).catch(
    (found) => found,
  );
  expect(error).toBeInstanceOf(CsvError);
  expect(error).toMatchObject({ line: 8, column: "x", message: expect.stringMatching(/^a.csv, line 8/) });
});

test.each([
  [
    Uint8Array.of(0xff, 0xd8, 0xff, 0xe0, 0, 0x10, 0x22, 0, 1, 0),
    {},
    /the file is a binary file, such as an image/,
  ],
  ["x,y\n1,a\0\n", {}, /line 2: there is a zero byte/],
  [[[1, 2]], {}, /expected text or bytes/],
  [TEXT, { decimal: "," }, /option decimal is ","/],
  [TEXT, { taget: "kind" }, /unknown option "taget"/],
  [TEXT, { categorical: ["size"], numeric: ["size"] }, /both name column "size"/],
])("refuses %j with %j", async (source, options, message) => {
  await expect(readCsv(source, options)).rejects.toThrow(message);
});
