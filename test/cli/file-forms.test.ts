import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { type ColumnOptions, readTrainingData } from "../../src/cli/input/training-data";
import type { ReadOptions } from "../../src/csv/options";
import { lines, scratchFolder } from "./support";

type Options = Partial<ReadOptions & ColumnOptions>;

const { write } = scratchFolder();
async function read(content: string | Uint8Array, options: Options = {}, name = "data.csv") {
  const data = await readTrainingData(write(name, content), { target: "kind", ...options });
  return { ...data, X: data.y.map((_, row) => data.row(row)) };
}

const HEADER = "size,town,kind\n";
const BODY = "1.5,Oslo,a\n-2000.25,Köln,b\n,,a\n";
const CLEAN = HEADER + BODY;
const X = [
  [1.5, "Oslo"],
  [-2000.25, "Köln"],
  [Number.NaN, null],
];
const SEMICOLONS = CLEAN.replaceAll(",", ";");
const JSON_LINES =
  '{"size":1.5,"town":"Oslo","kind":"a"}\n\n{"kind":"b","Town":"Köln","size":-2000.25}\n{"size":null,"kind":"a"}';

describe("reads like the clean file", () => {
  test.each<[string, string | Uint8Array, Options?, string?]>([
    ["clean", CLEAN],
    ["semicolons", SEMICOLONS],
    ["tabs", CLEAN.replaceAll(",", "\t")],
    ["bars", CLEAN.replaceAll(",", "|")],
    ["a given delimiter", CLEAN.replaceAll(",", ":"), { delimiter: ":" }],
    ["a sep= line", `sep=;\n${SEMICOLONS}`],
    ["decimal commas", SEMICOLONS.replaceAll(".", ",")],
    ["quoted decimal commas", CLEAN.replace(/(-?\d+)\.(\d+)/g, '"$1,$2"')],
    ["grouped thousands", CLEAN.replace("-2000.25", '"-2,000.25"')],
    ["thousands grouped by points", SEMICOLONS.replaceAll(".", ",").replace("2000", "2.000")],
    ["currency and brackets", CLEAN.replace("1.5", "$1.50").replace("-2000.25", "(2 000.25 €)")],
    ["percentages", CLEAN.replace("1.5", "150%")],
    ["a byte-order mark", `\uFEFF${CLEAN}`],
    ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["CR", CLEAN.replaceAll("\n", "\r")],
    ["mixed line ends", CLEAN.replace("\n", "\r\n").replace("a\n", "a\r")],
    ["no last line end", CLEAN.trimEnd()],
    ["quotes", CLEAN.replace(/[^,\n]+/g, '"$&"')],
    ["spaces before quotes", CLEAN.replace(/,([^,\n]+)/g, ', "$1"')],
    ["spaces around cells", CLEAN.replaceAll(",", " , ")],
    ["blank rows", `\n${CLEAN.replaceAll("\n", "\n\n,,\n  \n")}`],
    ["a title", `Survey\n\n${CLEAN}`],
    ["a title with delimiters", `Survey, spring 2020\nSource:,office,\n${CLEAN}`],
    ["a title that is the target's name", `Kind,,\n${CLEAN}`],
    ["a repeated header", CLEAN.replace("b\n", `b\n${HEADER}`)],
    ["empty columns on the right", CLEAN.replaceAll("\n", ",,\n")],
    ["a delimiter after each data row", HEADER + BODY.replaceAll("\n", ",\n")],
    ["spaces and capitals in the header", ` size ,town, KIND \n${BODY}`],
    ["decomposed accents", CLEAN.normalize("NFD")],
    ...["NA", "?", "null", "NaN", "#N/A"].map((text): [string, string] => [
      `${text} for missing`,
      CLEAN.replace(",,", `${text},${text},`),
    ]),
    ["--missing", CLEAN.replace(",,", "-999,unknown,"), { missing: ["-999", "unknown"] }],
    ["gzip", gzipSync(CLEAN), {}, "data.csv.gz"],
    ["JSON Lines", JSON_LINES, {}, "data.jsonl"],
    ["Windows-1252", Buffer.from(CLEAN, "latin1"), { encoding: "windows-1252" }],
    ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), { encoding: "utf-16le" }],
  ])("%s", async (_, content, options, name) => {
    const data = await read(content, options, name);
    expect(data.X).toEqual(X);
    expect(data.y).toEqual(["a", "b", "a"]);
    expect(data.fitOptions.featureNames).toEqual(["size", "town"]);
  });

  test.each([BODY, `Survey\n${BODY}`, BODY.replaceAll(",", ";").replaceAll(".", ",")])(
    "no header: %j",
    async (content) => {
      expect(await read(content, { target: "3" })).toMatchObject({ X, y: ["a", "b", "a"], fitOptions: {} });
    },
  );
});

describe("keeps what the user wrote", () => {
  test("labels keep their spelling, and only an empty one is no label", async () => {
    const data = await read("x,kind\n1,007\n2,1.0\n3,NA\n4,\n5,1\n");
    expect(data).toMatchObject({ y: ["007", "1.0", "NA", "1"], unlabelledRows: 1 });
  });

  test("JSON labels keep their spelling, and a late key is a column", async () => {
    const data = await read('{"x":1,"kind":1.0}\n{"x":2,"kind":true,"z":"a \\"1\\""}\n');
    expect(data.y).toEqual(["1.0", "true"]);
    expect(data.X.map((row) => row[1])).toEqual([null, 'a "1"']);
  });

  test("none is missing among numbers and a category among words", async () => {
    expect((await read("x,pain,kind\nnone,none,a\n2,mild,b\n")).X[0]).toEqual([Number.NaN, "none"]);
  });

  test("codes that are partly numbers are categories, with a note", async () => {
    const data = await read(`doors,kind\n${lines(20, (row) => `${["2", "4", "more"][row % 3]},a`)}`);
    expect(data.X.slice(0, 3)).toEqual([["2"], ["4"], ["more"]]);
    expect(data.table.notes.list()).toEqual(['Read column "doors" as text: it mixes words and numbers']);
  });

  test("values that are spelt alike stay apart, with a note", async () => {
    const data = await read("x,kind\n1,Yes\n2,yes\n");
    expect(data.y).toEqual(["Yes", "yes"]);
    expect(data.table.notes.list()[0]).toContain('"Yes", "yes"');
  });

  test("numbers in the header are names", async () => {
    expect((await read("2019,2020,kind\n1,2,a\n")).fitOptions.featureNames).toEqual(["2019", "2020"]);
  });

  test("options settle what is ambiguous", async () => {
    expect((await read("x;kind\n1.234;a\n", { decimal: "comma" })).X).toEqual([[1234]]);
    expect((await read("x;kind\n1.234;a\n", { decimal: "point" })).X).toEqual([[1.234]]);
    expect((await read("x,kind\n01,a\n2,a\nb,b\n", { categorical: ["x"] })).X).toEqual([
      ["01"],
      ["2"],
      ["b"],
    ]);
    expect((await read("red,a\nblue,b\n", { target: "2", header: false })).y).toEqual(["a", "b"]);
    expect((await read("red,a\nblue,b\n", { target: "2", header: true })).y).toEqual(["b"]);
  });

  test("cells and line numbers survive the ends of blocks", async () => {
    const content = `x,note,kind\n${lines(30_000, (row) => `${row},"é\n€, ""é""",a`)}`.replaceAll(
      "\n",
      "\r\n",
    );
    const data = await read(content);
    expect(data.X).toEqual(Array.from({ length: 30_000 }, (_, row) => [row, 'é\n€, "é"']));
    await expect(read(`${content}oops,b,a`)).rejects.toThrow('line 60002, column "x"');
  });
});

describe("stops with the cause and the place", () => {
  const column = (cell: (row: number) => string) => `x,kind\n${lines(40, (row) => `${cell(row)},a`)}`;
  const target = (cell: (row: number) => string) => `x,kind\n${lines(40, (row) => `1,${cell(row)}`)}`;

  test.each<[string, string | Uint8Array, RegExp, Options?, string?]>([
    ["a stray word", `${CLEAN}\nten,Oslo,a\n`, /line 6, column "size": "ten" is not a number.*--categorical/],
    ["a frequent placeholder", column((row) => (row % 2 ? "refused" : `${row}`)), /--missing "refused"/],
    ["units", column((row) => `${row}.5 mm`), /line 2, column "x": "0.5 mm" is not a number/],
    ["infinity", CLEAN.replace("1.5", "1e999"), /line 2, column "size": "1e999"/],
    ["hexadecimal", CLEAN.replace("1.5", "0x10"), /"0x10" is not a number/],
    ["1.234 between semicolons", "x;kind\n1.234;a\n", /line 2.*1.234 \(--decimal point\) or 1234/],
    ["1,234 alone", 'x,kind\n"1,234",a\n', /1234 \(--decimal point\) or 1.234/],
    ["two decimal marks", "x;kind\n1,5;a\n2.5;b\n", /line 3.*decimal comma of "1,5" on line 2/],
    ["a short row", `${CLEAN}1,a\n`, /line 5: found 2 cells; expected 3, as on line 1/],
    ["a long row", `${CLEAN}1,5,Oslo,\n`, /line 5: found 4 cells; expected 3/],
    ["a duplicate header", "x,x,kind\n1,2,a\n", /line 1: columns 1 and 2 are both named "x"/],
    ["an open quote", `${CLEAN}1,"Oslo,a\n2,Rome,b\n`, /line 5: a quote opens and never closes/],
    ["text after a quote", `${CLEAN}1,"Os"lo",a\n`, /line 5: a quoted cell does not end/],
    ["another encoding", Buffer.from(CLEAN, "latin1"), /line 3: these bytes are not UTF-8.*--encoding/],
    ["UTF-16 without a mark", Buffer.from("x,kind\n", "utf16le"), /binary file.*--encoding utf-16le/],
    ["a cut gzip file", gzipSync(CLEAN).subarray(0, 30), /not a whole gzip file/, {}, "data.csv.gz"],
    ["a workbook", "PK", /save the sheet as CSV/, {}, "data.xlsx"],
    ["a JSON array", '[{"x":1}]', /is a JSON array/],
    ["broken JSON", '{"x":1,"kind":"a"}\n{"x":\n', /line 2: .*expected one whole JSON object/],
    ["a comment above JSON", `# export\n${JSON_LINES}`, /line 1: found "# export"/],
    ["an empty file", "\n,,\n", /is empty/],
    ["only a header", HEADER, /no rows of data/],
    [
      "an unknown target",
      CLEAN,
      /no column "sort". Its columns are "size", "town", "kind"/,
      { target: "sort" },
    ],
    ["a name without a header", BODY, /no header.*by number/],
    ["an unclear header", "red,a\nblue,b\n", /line 1: .*--header or --no-header/, { target: "2" }],
    ["two columns that fit a name", "Kind,KIND\na,b\n", /any of the columns "Kind", "KIND"/],
    ["an ignored target", CLEAN, /--ignore and --target both/, { ignore: ["kind"] }],
    ["no features", CLEAN, /no column to learn from/, { ignore: ["size,town"] }],
    ["no labels", "x,kind\n1,\n", /every cell is empty/],
    ["a continuous target", target((row) => `${row}.5`), /looks continuous: it has 40 different numbers/],
    ["a target of identifiers", target((row) => `u${row}`), /looks like an identifier/],
  ])("%s", async (_, content, message, options, name) => {
    await expect(read(content, options, name)).rejects.toThrow(message);
  });
});
