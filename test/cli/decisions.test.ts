import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { ESTIMATORS, TUNABLE_ESTIMATORS } from "../../src/cli/estimators";
import { Random } from "../../src/core/random";
import { averagePrecision, load, logLoss, rocAuc } from "../../src/index";
import { lines, scratchFolder } from "./support";

const { path, write, run } = scratchFolder();
const random = new Random(2);
const open = (name) => load(readFileSync(path(name)));
const json = (commandLine) => JSON.parse(run(`${commandLine} --json`).stdout);
const jsonLines = (commandLine) =>
  run(`${commandLine} --json`)
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));

function record(_, row) {
  const [x, z, noise] = [0, 0, 0].map(() => random.below(1000) / 100);
  const kind = x + noise / 3 > 10 ? "bad" : z + noise / 3 > 7 ? "fair" : "good";
  return { x, z, w: 1 + (row % 3), kind, risk: kind === "bad" ? "high" : "low" };
}

const [past, fresh] = [400, 120].map((length) => Array.from({ length }, record));
const csv = (rows) =>
  `${Object.keys(rows[0])}\n${lines(rows.length, (row) => Object.values(rows[row]).join())}`;
const [TWO, THREE] = ["past.csv -t risk --ignore kind", "past.csv -t kind --ignore risk"];

beforeAll(() => {
  write("past.csv", csv(past));
  write("new.csv", csv(fresh));
  run(`train ${TWO} --weight w -o two.hbx`);
  run(`train ${THREE},w -o three.hbx`);
  run(`train ${TWO} --model knora-u -o knora.hbx`);
});

describe("learning", () => {
  test("the flags give the model that the library's options give, without the column of weights", () => {
    const summary = json(`train ${TWO} --weight w --class-weight HIGH=3,low=0.5 --max-boxes 40 -o tuned.hbx`);
    expect(summary.columns).toContainEqual({ name: "w", kind: "ignored", reason: "--weight" });
    const model = open("tuned.hbx");
    expect(model.options).toMatchObject({ classWeight: { high: 3, low: 0.5 }, maxBoxes: 40 });
    const options = { featureNames: ["x", "z"], sampleWeight: past.map(({ w }) => w) };
    const expected = new model.constructor(model.options).fit(past, "risk", options);
    expect(model.predictProba(fresh)).toEqual(expected.predictProba(fresh));
  });

  test.each(Object.keys(ESTIMATORS))("%s is listed as tunable only if it is", (name) => {
    const create = expect(() => ESTIMATORS[name]({ classWeight: "balanced", maxBoxes: 100 }));
    (TUNABLE_ESTIMATORS.includes(name) ? create.not : create).toThrow();
  });
});

describe("evaluate", () => {
  test("gives the weighted ranking scores of the rarer class, and its thresholds", () => {
    const model = open("two.hbx");
    const given = [fresh.map(({ risk }) => risk), model.predictProba(fresh), model.classes];
    const sampleWeight = fresh.map(({ w }) => w);
    const scores = json("evaluate two.hbx new.csv --weight w --miss-cost 5");
    expect(scores).toMatchObject({
      label: "high",
      rocAuc: rocAuc(...given, { sampleWeight, label: "high" }),
      averagePrecision: averagePrecision(...given, { sampleWeight, label: "high" }),
      logLoss: logLoss(...given, { sampleWeight }),
      chosen: { goal: "a miss costs 5" },
    });
    expect(scores.thresholds.map(({ goal }) => goal)).toEqual([
      "best F1",
      "recall 50%",
      "recall 70%",
      "recall 90%",
    ]);
  });

  test("lists thresholds among three classes only for one that is named, and none from training rows", () => {
    expect(json("evaluate three.hbx new.csv")).toMatchObject({ label: null, thresholds: [] });
    expect(
      json("evaluate three.hbx new.csv --label bad --min-precision 60%").chosen.precision,
    ).toBeGreaterThanOrEqual(0.6);
    expect(json("evaluate two.hbx past.csv").thresholds).toEqual([]);
  });

  test("--group keeps a model from being scored on people whom it knows", () => {
    const people = Array.from({ length: 80 }, () => [random.next(), random.next(), random.below(2)]);
    const visit = (row, [a, b, ill] = people[row % 80]) => `p${row % 80},${a + row / 1e7},${b},${ill}`;
    write("visits.csv", `person,a,b,ill\n${lines(400, (row) => visit(row))}`);
    const accuracy = (flag) => json(`evaluate visits.csv -t ill --model iol-gfmm ${flag} person`).accuracy;
    expect(accuracy("--ignore")).toBeGreaterThan(0.9);
    expect(accuracy("--group")).toBeLessThan(0.65);
  });

  test("--time tests on later rows, whatever the order of the file", () => {
    const dayOf = (row) => (row * 7) % 120;
    const line = (row) =>
      `${new Date(864e5 * dayOf(row)).toISOString().slice(0, 10)},${dayOf(row) + 0.5},${Math.floor(dayOf(row) / 20) % 2}`;
    write("days.csv", `day,level,kind\n${lines(120, line)}`);
    expect(json("evaluate days.csv -t kind --model iol-gfmm --time day")).toMatchObject({
      rows: 100,
      accuracy: 0,
    });
  });
});

describe("predict", () => {
  test("--threshold names the class from that probability on, and else the likeliest other", () => {
    const expected = open("three.hbx")
      .predictProba(fresh)
      .map(([bad, fair, good]) => (bad >= 0.7 ? "bad" : fair > good ? "fair" : "good"));
    expect(run("predict three.hbx new.csv --label bad --threshold 0.7").stdout).toBe(
      `prediction\n${expected.join("\n")}\n`,
    );
  });

  test("--min-confidence abstains, and keeps a line for the row", () => {
    const model = open("three.hbx");
    const isSure = model.predictProba(fresh).map((shares) => Math.max(...shares) >= 0.8);
    const expected = model.predict(fresh).map((label, row) => (isSure[row] ? label : '""'));
    expect(new Set(isSure).size).toBe(2);
    expect(run("predict three.hbx new.csv --min-confidence 0.8").stdout).toBe(
      `prediction\n${expected.join("\n")}\n`,
    );
  });

  test("--top gives the start of what --sort gives, over many batches", () => {
    write("many.csv", csv(Array.from({ length: 30_000 }, record)));
    const sorted = run("predict two.hbx many.csv --label high --sort").stdout.split("\n");
    expect(sorted).toHaveLength(30_002);
    expect(run("predict two.hbx many.csv --label high --top 50").stdout).toBe(
      `${sorted.slice(0, 51).join("\n")}\n`,
    );
  });

  test.each([
    ["two.hbx", ""],
    ["three.hbx", ""],
    ["three.hbx", "bad"],
  ])("%s gives the library's novelty, and its largest contributions for %j or the answer", (name, chosen) => {
    const model = open(name);
    const novelty = model.novelty(fresh);
    const answers = jsonLines(
      `predict ${name} new.csv --novelty --reasons 1 ${chosen && `--label ${chosen}`}`,
    );
    expect(answers).toHaveLength(120);
    for (const [row, answer] of answers.entries()) {
      const { names, values } = model.contributions([fresh[row]], { label: chosen || answer.prediction });
      const [, column, cell, amount] = /^(\w) = (\S+) \((.*)\)$/.exec(answer.reason_1);
      expect(column).toBe(names[values[0].indexOf(Math.max(...values[0].filter((value) => value !== 0)))]);
      expect(Number(cell)).toBe(fresh[row][column]);
      expect(Number(amount)).toBeCloseTo(values[0][names.indexOf(column)], 2);
      expect(answer.novelty).toBeCloseTo(novelty[row], 6);
    }
  });
});

test("explain --label explains that class", () => {
  const [{ text }] = jsonLines("explain three.hbx new.csv --rows 1 --label BAD");
  const model = open("three.hbx");
  expect(text).toBe(model.explain(fresh[0], { label: "bad" }).text);
  expect(text).not.toBe(model.explain(fresh[0]).text);
});

test.each([
  ["predict two.hbx new.csv --threshold 0.1", 2, "name it with --label"],
  ["predict two.hbx new.csv --label high", 2, "no effect alone"],
  ["predict two.hbx new.csv --label high --threshold 7", 2, "from 0 to 1"],
  ["predict two.hbx new.csv --label huge --sort", 1, 'the classes are "high", "low"'],
  ["predict knora.hbx new.csv --reasons 2", 1, "--reasons needs a model with boxes"],
  ["evaluate two.hbx past.csv --min-recall 0.7", 1, "trained on these rows"],
  ["evaluate three.hbx new.csv --min-recall 0.7", 1, "name it with --label"],
  ["evaluate two.hbx new.csv --min-recall 0.7 --miss-cost 2", 2, "cannot be used with"],
  ["evaluate two.hbx new.csv --max-boxes 9", 2, "--max-boxes has no effect on a saved model"],
  [`evaluate ${TWO} --group w --time x`, 2, "cannot be used with"],
  [`evaluate ${TWO} --group w --folds 4`, 1, "4 folds need as many groups; found 3"],
  ["evaluate past.csv -t risk --time kind", 1, "line 2: the --time is"],
  [`train ${TWO} --model paper --weight w -o no.hbx`, 1, "--model paper takes no --weight"],
  [`train ${TWO} --class-weight high -o no.hbx`, 2, "such as yes=5"],
  ["train - -t y --weight w -o no.hbx", 1, "line 3: the --weight is missing"],
  ["evaluate - -t y --group w", 1, "line 3: the --group is missing"],
])("%s is refused", (commandLine, code, message) => {
  const { status, stderr } = run(commandLine, "x,w,y\n1.5,1,a\n2.5,,b\n3.5,2,a\n");
  expect(stderr).toContain(message);
  expect(status).toBe(code);
});

describe("what a file says beside its features", () => {
  beforeAll(() => {
    write("later.csv", csv(fresh));
    write("blank.csv", csv(fresh.map((row) => ({ ...row, risk: "" }))));
    write("bare.csv", csv(fresh.map(({ x, z, w }) => ({ x, z, w }))));
    run(`train ${TWO} --workers 0 -o facts.hbx`);
  });

  test("inspect measures the rules against labels that the model has not learnt", () => {
    const rulesOn = (file) => run(`inspect facts.hbx ${file}`).stdout;
    expect(rulesOn("later.csv")).toContain(open("facts.hbx").rules({ X: fresh, y: "risk" }).text);
    for (const file of ["blank.csv", "bare.csv", "past.csv"])
      expect(rulesOn(file)).toContain("against the model's answers");
  });

  test("update takes weights", () => {
    run("update facts.hbx later.csv --weight w -o weighed.hbx");
    const model = open("facts.hbx").partialFit(fresh, "risk", { sampleWeight: fresh.map(({ w }) => w) });
    expect(open("weighed.hbx").predictProba(fresh)).toEqual(load(model.save()).predictProba(fresh));
  });

  test("train gives no score that parts a group", () => {
    expect(json(`train ${TWO} --workers 0 --group w -o grouped.hbx`).outOfBag).toBeNull();
  });
});
