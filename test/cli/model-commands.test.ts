import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { ESTIMATORS } from "../../src/cli/estimators";
import * as library from "../../src/index";
import { lines, scratchFolder } from "./support";

const { path, write, run } = scratchFolder();
const json = (commandLine: string) => JSON.parse(run(`${commandLine} --json`).stdout);
const bytes = (name: string) => readFileSync(path(name));
const MAIN_MODELS = ["model.hbx", "boosted.hbx", "random.hbx"];
const HEADER = "size,colour,site,kind\n";

beforeAll(() => {
  write("data.csv", HEADER + lines(40, (row) => (row % 2 ? `9.${row},red,x,high` : `1.${row},blue,x,low`)));
  write("test.csv", "Kind;colour;size\nlow;blue;1,2\nhigh;red;9,3\nlow;red;9,1\n;red;9\n");
  write("more.csv", HEADER + lines(12, (row) => `5.${row},green,y,middle`));
  expect(run("train data.csv -t kind -o model.hbx").status).toBe(0);
  expect(run("train data.csv -t kind -o boosted.hbx --model boosted").status).toBe(0);
  expect(run("train data.csv -t kind -o random.hbx --model random-hyperboxes").status).toBe(0);
  expect(run("train data.csv -t kind -o knora.hbx --model knora-u").status).toBe(0);
});

test("--model reaches every estimator", () => {
  const kinds = Object.entries(library).flatMap(([name, value]) => (value.prototype?.fit ? name : []));
  expect(new Set(Object.values(ESTIMATORS).map((make) => make({ seed: 1 }).kind))).toEqual(new Set(kinds));
});

test("--workers changes no result, and progress stays off a pipe", () => {
  expect(run("train data.csv -t kind -o two.hbx --workers 2")).toMatchObject({ status: 0, stderr: "" });
  expect(bytes("two.hbx")).toEqual(bytes("model.hbx"));
  expect(run("predict model.hbx data.csv -p --workers 2").stdout).toBe(
    run("predict model.hbx data.csv -p").stdout,
  );
});

describe("predict keeps rows aligned", () => {
  test("a row of empty cells gets an answer, and an empty line gets a note", () => {
    const { stdout, stderr } = run("predict model.hbx", "size,colour\n1.2,blue\n,\n\n9.3,red\n,\n\n");
    expect(stdout).toMatch(/^prediction\nlow\n\w+\nhigh\n\w+\n$/);
    expect(stderr).toMatch(/all missing: line 3 and 1 more\nnote: Skipped empty lines: line 4\n$/);
  });

  test("in one column, an empty line is a row unless it ends the file; no label is an empty cell", () => {
    write("one.hbx", new library.IolGfmm().fit([{ x: 0 }, { x: 9 }], ["a", null]).save());
    expect(run("predict one.hbx", "x\n0\n\n9\n\n").stdout).toMatch(/^prediction\na\n(a|"")\n""\n$/);
  });
});

describe("evaluate", () => {
  test("scores a test file", () => {
    expect(json("evaluate model.hbx test.csv")).toMatchObject({
      method: "test file",
      rows: 3,
      unlabelledRows: 1,
      accuracy: 2 / 3,
      confusionMatrix: {
        classes: ["high", "low"],
        counts: [
          [1, 0],
          [1, 1],
        ],
      },
    });
  });

  test.each(MAIN_MODELS)("says so when the file is the training file of %s", (model) => {
    expect(run(`evaluate ${model} data.csv`).stdout).toMatch(/rows that the model was trained on/);
  });

  test("cross-validates", () => {
    expect(run("evaluate data.csv -t kind --folds 4").stdout).toMatch(/4-fold.*Accuracy +1\.000 ± 0\.000/s);
  });

  test("keeps the copies of a row in one fold", () => {
    write("copies.csv", `x,z,kind\n${lines(90, (row) => `${row % 30}.5,${row % 30}.25,${row % 3}`)}`);
    expect(json("evaluate copies.csv -t kind --model iol-gfmm").accuracy).toBeLessThan(0.4);
  });

  test("reads labels and columns as a model from code has them", () => {
    write("code.hbx", new library.IolGfmm().fit([[0], [9]], [1, 2]).save());
    write("plain.csv", "1.0,1\n2,8\n");
    expect(json("evaluate code.hbx plain.csv -t 1").accuracy).toBe(1);
  });
});

describe("update", () => {
  test.each(MAIN_MODELS)("%s learns new classes, categories and columns that begin to vary", (model) => {
    expect(json(`update ${model} more.csv -o later.hbx`)).toMatchObject({
      rows: 12,
      newClasses: ["middle"],
    });
    const { classes, columns } = library.load(bytes("later.hbx"));
    expect(classes).toEqual(["high", "low", "middle"]);
    expect(columns.slice(1).map(({ categories }) => categories.at(-1))).toEqual(["green", "y"]);
  });

  test("replaces the model in place, but not when it fails", () => {
    write("own.hbx", bytes("model.hbx"));
    expect(run("update own.hbx -", `${HEADER}oops,red,x,high\n`).stderr).toMatch(/line 2, column "size"/);
    expect(bytes("own.hbx")).toEqual(bytes("model.hbx"));
    expect(run("update own.hbx more.csv").status).toBe(0);
    expect(library.load(bytes("own.hbx")).classes).toContain("middle");
  });
});

test.each(MAIN_MODELS)("explain gives the chosen rows by %s, with shares that add up", (model) => {
  expect(run(`explain ${model} test.csv --rows 1,3`).stdout.match(/^Row .*?\): \w+/gm)).toEqual([
    "Row 1 (line 2): low",
    "Row 3 (line 4): high",
  ]);
  const { row, classes, members } = json(`explain ${model} test.csv --rows 2`);
  const scores = classes.map(({ bias }, at) => members.reduce((sum, { shares }) => sum + shares[at], bias));
  expect([row, scores]).toEqual([2, classes.map(({ score }) => expect.closeTo(score, 4))]);
});

test.each(["boosted.hbx", "random.hbx"])("--boxes limits the boxes that explain gives by %s", (model) => {
  expect(json(`explain ${model} test.csv --rows 2 --boxes 1`).boxes).toMatchObject([{ label: "high" }]);
});

test.each(MAIN_MODELS)("inspect describes %s and lists its rules", (model) => {
  expect(run(`inspect ${model}`).stdout).toMatch(/Classes +"high", "low".*otherwise.*stand-in rows/s);
  expect(json(`inspect ${model} data.csv`).rules.measuredOn.source).toBe("held-out rows");
});

test("inspect gives no rules for a selection model", () => {
  expect(json("inspect knora.hbx")).toMatchObject({ model: "DynamicSelection (knora-u)", rules: null });
});

test.each([
  ["evaluate data.csv", 2, /give --target/],
  ["evaluate model.hbx", 2, /name a labelled data file/],
  ["evaluate model.hbx test.csv --folds 3", 2, /--folds has no effect on a saved model/],
  ["evaluate model.hbx test.csv -t size", 1, /one of the model's inputs/],
  ["evaluate data.csv -t kind --folds 50", 1, /50 folds need as many labelled rows; found 40/],
  ["update knora.hbx more.csv", 1, /cannot continue learning/],
  ["update model.hbx more.csv -o more.csv", 1, /would destroy the input/],
  ["explain knora.hbx test.csv", 1, /no boxes to explain with/],
  ["explain model.hbx test.csv --rows 9", 1, /has 4 data rows/],
  ["explain model.hbx test.csv --rows 0", 2, /from 1/],
  ["report model.hbx test.csv -o model.hbx", 1, /would destroy the input/],
])("%s fails with a message", (commandLine, status, message) => {
  expect(run(commandLine)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
