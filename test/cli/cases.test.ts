// The files of test/cases, through the commands.

import { cpSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { load } from "../../src/index";
import { lines, scratchFolder } from "./support";

const { folder, path, write, run, shell } = scratchFolder();
cpSync("test/cases", folder, { recursive: true });

function json(commandLine: string, input?: string) {
  const { stdout, stderr } = run(`${commandLine} --json`, input);
  expect(stderr).not.toContain("error");
  return JSON.parse(stdout);
}
const train = (file: string, more = "") => json(`train ${file} -t kind -o model.hbx ${more}`);
const firstColumn = () => load(readFileSync(path("model.hbx"))).columns[0];

test("labels in another letter case are the same classes", () => {
  json("train labels-lower.csv -t ok -o model.hbx");
  expect(json("update model.hbx labels-upper.csv").newClasses).toEqual([]);
});

test("every command reads by the decimal mark of the training file, also after an update", () => {
  train("prices-train.tsv");
  const labelled = write("labelled.tsv", "price\tkind\n2.500\tdear\n300\tcheap\n");
  const note = 'Read "2.500" on line 2 as 2500, by the decimal comma of the model\'s training file';
  expect(json(`evaluate model.hbx ${labelled}`)).toMatchObject({ accuracy: 1, notes: [note] });
  expect(run("explain model.hbx prices-new.tsv").stderr).toContain(note);
  expect(json(`update model.hbx ${labelled}`).notes).toEqual([note]);
  expect(run("predict model.hbx prices-new.tsv").stdout).toBe("prediction\ndear\ncheap\n");
  expect(run("predict model.hbx", "price\n2500,5\n300\n").stdout).toBe("prediction\ndear\ncheap\n");
  expect(run("predict model.hbx prices-new.tsv --decimal point").stdout).toBe("prediction\ncheap\ncheap\n");
});

test.each([
  ["space-before-quote.csv", ["a", "b"], []],
  ["joined-exports.csv", ["a", "b"], [/repeats of the header: line 6/]],
  ["total-row.csv", ["basic", "plus"], [/Skipped the totals below the table: line \d+$/]],
  ["unicode-text.txt", ["groß", "klein"], []],
  ["title-row.csv", ["large", "small"], [/text above the table: line 1/]],
])("%s has the classes %j", (file, classes, notes) => {
  expect(train(file)).toMatchObject({ classes, notes: notes.map((note) => expect.stringMatching(note)) });
});

test("NA is a region where empty cells mark what is missing", () => {
  expect(train("region-na.csv").notes).toEqual([expect.stringContaining('give --missing "NA"')]);
  expect(run("predict model.hbx", "region,x\nNA,1\n,1\n").stdout).toBe("prediction\nwest\nunknown\n");
  train("region-na.csv", "--missing NA");
  expect(firstColumn().categories).toEqual(["AS", "EU"]);
});

test("leading zeros mark codes, unless --numeric names the column", () => {
  expect(train("leading-zeros.csv").notes[0]).toContain('give --numeric "code"');
  expect(firstColumn().categories).toHaveLength(6);
  train("leading-zeros.csv", "--numeric code");
  expect(firstColumn().kind).toBe("number");
});

test("dates give the same predictions in either notation, and the order is remembered", () => {
  const [iso, dayFirst] = ["dates-iso.csv", "dates-day-first.csv"].map((file) => {
    expect(train(file).columns[0].kind).toBe("date");
    return run(`predict model.hbx ${file} -p`).stdout;
  });
  expect(dayFirst).toBe(iso);
  const [unsure, plain] = ["01.12.2022", "2022-12-01"].map((day) =>
    run("predict model.hbx -p", `day;x\n${day};1\n`),
  );
  expect(unsure).toMatchObject({ stdout: plain.stdout, stderr: expect.stringContaining("as 2022-12-01") });
});

test("--date-order settles what the file does not", () => {
  write("months.csv", `day,kind\n${lines(12, (row) => `${row + 1}/1/2024,${row < 6 ? "a" : "b"}`)}`);
  expect(run("train months.csv -t kind -o model.hbx").stderr).toContain(
    'line 3, column "day": "2/1/2024" could be 2024-01-02 (--date-order day-first) or 2024-02-01 (--date-order month-first)',
  );
  expect(train("months.csv", "--date-order month-first").columns[0].kind).toBe("date");
});

test("--missing applies to the target", () => {
  write("unknown.csv", "x,kind\n1,a\n2,unknown\n3,b\n");
  expect(train("unknown.csv", "--missing unknown")).toMatchObject({ classes: ["a", "b"], unlabelledRows: 1 });
});

test.skipIf(process.platform === "win32")("standard input may be gzipped", () => {
  write("zipped", gzipSync(readFileSync(path("prices-train.tsv"))));
  expect(shell("cat zipped | hyperboxes train - -t kind -o model.hbx").stdout).toContain('"cheap", "dear"');
});

test("a column that gives the label away is pointed out", () => {
  const row = (at: number) => `${(at * 7) % 10},${at % 3 === 0 ? "refund,left" : "none,stayed"}`;
  write("leak.csv", `x,action,kind\n${lines(120, row)}`);
  expect(run("train leak.csv -t kind -o model.hbx").stdout).toMatch(
    /^Warning +"action" alone gives the label away/m,
  );
});

test.each([
  ["x,kind\n", "kind"],
  ["", "2"],
])("--categorical lets a target of many numbers through, under the header %j", (header, target) => {
  write("ratings.csv", header + lines(100, (row) => `${row % 25}.25,${row % 25}.5`));
  const options = `ratings.csv -t ${target} --categorical ${target} --model iol-gfmm`;
  expect(json(`train ${options} -o model.hbx`).classes).toHaveLength(25);
  expect(json(`evaluate ${options}`).rows).toBe(100);
  expect(json(`evaluate model.hbx ratings.csv -t ${target}`).rows).toBe(100);
});
