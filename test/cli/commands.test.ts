import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { HyperboxClassifier, IolGfmm, load } from "../../src/index";
import { CLI, lines, scratchFolder } from "./support";

const { folder, path, write, run } = scratchFolder();
const trainingRow = (row: number) => `u${row},${row % 2 ? `9.${row},red,high` : `1.${row},blue,low`}`;
const TRAINING = `id,body size,colour,kind\n${lines(40, trainingRow)}u40,5,red,\n`;
const NEW = "body size,colour\n1.2,blue\n9.3,red\n";
const ANSWERS = "prediction\nlow\nhigh\n";
const MANY_ROWS = NEW + "1.2,blue\n".repeat(60_000);

beforeAll(() => {
  write("data.csv", TRAINING);
  write("new.csv", NEW);
  expect(run("train data.csv --target kind --out model.hbx").status).toBe(0);
});

describe("train", () => {
  test("says how it understood the file, and names the model after it", () => {
    const { stdout } = run("train data.csv --target kind");
    expect(stdout).toMatch(/Rows +40 \(left out 1 row with no label\)/);
    expect(stdout).toMatch(/Numbers +"body size"\nCategories +"colour"\nLeft out +"id" \(identifier\)/);
    expect(readFileSync(path("data.hbx"))).toEqual(readFileSync(path("model.hbx")));
  });

  test("trains a HyperboxClassifier, and gives its parts and out-of-bag scores", () => {
    const model = load(readFileSync(path("model.hbx")));
    expect(model).toBeInstanceOf(HyperboxClassifier);
    const { parts, outOfBag } = model;
    const summary = JSON.parse(run("train data.csv -t kind -o again.hbx --json").stdout);
    expect(summary).toMatchObject({ model: "hyperbox-classifier", parts, outOfBag, boxes: model.boxCount });
    const { stdout } = run("train data.csv -t kind -o again.hbx");
    expect(stdout).toContain(`Parts       ${parts[0].name} (weight ${parts[0].weight.toFixed(3)})`);
    expect(stdout).toContain(`ROC AUC 1.000, log loss ${outOfBag.logLoss.toFixed(3)}, on 40 rows`);
  });

  test("leaves out the parts and scores that a model lacks", () => {
    const { stdout } = run(
      "train - -t kind --model random-hyperboxes -o again.hbx",
      "x,kind\n1,a\n2,a\n3,a\n",
    );
    expect(stdout).toMatch(/^Model +random-hyperboxes/m);
    expect(stdout).not.toMatch(/Parts|ROC AUC/);
  });

  test("reads standard input and reports in JSON", () => {
    const options = "-t kind --ignore colour --use id --model iol-gfmm -o single.hbx --json";
    const { stdout } = run(`train - ${options}`, TRAINING);
    expect(JSON.parse(stdout)).toMatchObject({
      rows: 40,
      unlabelledRows: 1,
      classes: ["high", "low"],
      columns: [
        { name: "id", kind: "category" },
        { name: "body size", kind: "number" },
        { name: "colour", kind: "ignored", reason: "--ignore" },
      ],
    });
    expect(load(readFileSync(path("single.hbx")))).toBeInstanceOf(IolGfmm);
  });

  test("passes on --model and --seed", () => {
    run("train data.csv -t kind --model paper --seed 7 -o paper.hbx");
    expect(load(readFileSync(path("paper.hbx"))).options).toMatchObject({ preset: "paper", seed: 7 });
  });
});

describe("predict", () => {
  test.each([
    ["a file", "new.csv", ""],
    ["standard input", "", NEW],
    ["other order, spelling and columns", "", "List\nCOLOUR;x;Body_Size\nBlue;1;1,2\n\nred;2;9,3\n"],
    ["JSON Lines", "-", '{"colour":"blue","body size":1.2}\n{"body size":9.3,"colour":"red"}\n'],
  ])("answers %s", (_, file, input) => {
    expect(run(`predict model.hbx ${file}`, input)).toMatchObject({ status: 0, stdout: ANSWERS });
  });

  test("matches a file without a header by position, and says so", () => {
    const { stdout, stderr } = run("predict model.hbx --ignore 4", "a,1.2,blue,x\nb,9.3,red,y\n");
    expect(stdout).toBe(ANSWERS);
    expect(stderr).toContain("by position");
  });

  test("answers rows with missing and unseen values, and notes the unseen", () => {
    const { stdout, stderr } = run("predict model.hbx", "body size,colour\nNA,?\n1.2,green\n");
    expect(stdout).toMatch(/^prediction\n(low|high)\n(low|high)\n$/);
    expect(stderr).toContain('column "colour": "green" on line 3');
  });

  test("adds kept columns and probabilities", () => {
    const input = "id,body size,colour\n007,1.2,blue\n=A1,9.3,red\n";
    const [low, high] = load(readFileSync(path("model.hbx"))).predictProba([
      [null, 1.2, "blue"],
      [null, 9.3, "red"],
    ]);
    const [header, first, second] = run("predict model.hbx --keep id -p", input).stdout.split("\n");
    expect(header).toBe("prediction,id,probability_high,probability_low");
    expect(first).toMatch(/^low,007,/);
    expect(Number(first.split(",")[3])).toBeCloseTo(low[1], 6);
    expect(second).toMatch(/^high,"'=A1",/);
    const json = run("predict model.hbx --keep id -p --json", input).stdout.split("\n");
    expect(JSON.parse(json[1])).toMatchObject({ id: "=A1", probability_high: expect.closeTo(high[0], 6) });
  });

  test("serves models trained in code, with their ties and boolean columns", () => {
    const model = new IolGfmm().fit(
      [
        [0, true],
        [1, true],
        [1, false],
      ],
      [11, 42, -1],
    );
    write("code.hbx", model.save());
    const expected = model.predict([
      [0.5, true],
      [1, false],
      [99, true],
    ]);
    const { stdout } = run("predict code.hbx -p", "0.5,TRUE\n1,false\n99,true\n");
    expect(stdout.match(/^-?\d+/gm)).toEqual(expected.map(String));
  });

  test("writes one row for each of many rows, and a header for none", () => {
    run("predict model.hbx --out many.csv", MANY_ROWS);
    expect(readFileSync(path("many.csv"), "utf8")).toBe(ANSWERS + "low\n".repeat(60_000));
    expect(run("predict model.hbx", "body size,colour\n").stdout).toBe("prediction\n");
  });

  function startWithOpenInput(...words: string[]) {
    const child = spawn(process.execPath, [CLI, "predict", "model.hbx", ...words], { cwd: folder });
    child.stdin.on("error", () => {}).write(MANY_ROWS);
    return child;
  }

  test("answers before the input ends, and is quiet when its reader leaves", async () => {
    const child = startWithOpenInput();
    const errors = child.stderr.toArray();
    await once(child.stdout, "data");
    child.stdout.destroy();
    child.stdin.write("1.2,blue\n".repeat(60_000));
    expect(await once(child, "close")).toEqual([0, null]);
    expect(await errors).toEqual([]);
  });

  test.skipIf(process.platform === "win32")("an interruption leaves the earlier output", async () => {
    write("earlier.csv", "earlier");
    const before = readdirSync(folder);
    const child = startWithOpenInput("--out", "earlier.csv");
    await vi.waitUntil(() => readdirSync(folder).some((name) => name.endsWith(".tmp")), { timeout: 60_000 });
    child.kill("SIGINT");
    expect(await once(child, "close")).toEqual([null, "SIGINT"]);
    expect(readdirSync(folder)).toEqual(before);
    expect(readFileSync(path("earlier.csv"), "utf8")).toBe("earlier");
  });
});

describe("failures have an exit code, no stack trace and no effect on files", () => {
  test.each([
    ["train data.csv", 2, "--target"],
    ["train data.csv -t kind --seed x", 2, "whole number"],
    [
      "train data.csv -t kind --model forest",
      2,
      "hyperbox-classifier, boosted, random-hyperboxes, paper, iol-gfmm",
    ],
    ["train data.csv -t kind --encoding morse", 2, "windows-1252"],
    ["train absent.csv -t kind", 1, "Cannot read absent.csv: no such file"],
    ["train data.csv -t sort -o model.hbx", 1, 'no column "sort"'],
    ["train data.csv -t kind -o ./data.csv", 1, "would destroy the input"],
    ["train data.csv -t kind -o absent/model.hbx", 1, "Cannot write absent/model.hbx"],
    ["predict model.hbx data.csv -o model.hbx", 1, "would destroy the input"],
    ["predict data.csv new.csv", 1, "data.csv: "],
    ["predict model.hbx -o data.csv", 1, 'line 2, column "body size": "big"', "body size,colour\nbig,red\n"],
    ["predict model.hbx", 1, 'lacks 1 column that the model needs: "colour"', "body size\n1\n"],
    ["predict model.hbx", 1, "found 2; expected 3", "1.2,blue\n9.3,red\n"],
  ])("%s", (commandLine, status, message, input = "") => {
    const model = readFileSync(path("model.hbx"));
    const result = run(commandLine, input);
    expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect(readFileSync(path("data.csv"), "utf8")).toBe(TRAINING);
    expect(readFileSync(path("model.hbx"))).toEqual(model);
  });
});

test.each(["", "train", "predict"])("%s --help has examples", (command) => {
  const stdout = expect.stringContaining("Examples:\n  hyperboxes");
  expect(run(`${command} --help`)).toMatchObject({ status: 0, stdout });
});
