import { expect, test } from "vitest";
import { lines, scratchFolder } from "./support";

const { write, run } = scratchFolder();
const json = (commandLine: string, input: string) => JSON.parse(run(`${commandLine} --json`, input).stdout);
const table = (labels: string[]) => `x;kind\n${lines(labels.length, (row) => `${row};${labels[row]}`)}`;

function train(labels: string[]) {
  write("data.csv", table(labels));
  expect(run("train data.csv -t kind --model iol-gfmm -o model.hbx").status).toBe(0);
}

test.each([
  ["true|false", "TRUE|False"],
  ["0|1|2.5", "-0.0|1.0|2,50"],
  ["1.0|007|20", "1|7|2.0e+01"],
  ["very low|>50K", "Very_Low|>50K."],
  ["a|A|b", "a|A|B"],
])("the classes %s may be spelt %s", (known, respelt) => {
  train(known.split("|"));
  const input = table(respelt.split("|"));
  expect(json("evaluate model.hbx -", input).accuracy).toBe(1);
  expect(json("update model.hbx -", input)).toMatchObject({
    newClasses: [],
    notes: [expect.stringContaining("other spellings")],
  });
});

test("labels that only look alike are new classes", () => {
  train(["1", "$5", "12345678901234567890", "A+"]);
  const fresh = ["-1", "1,000", "€5", "12345678901234567891", "A-"];
  expect(json("update model.hbx -", table(fresh)).newClasses.sort()).toEqual(fresh.sort());
});

test("a spelling that fits two classes is refused", () => {
  train(["Yes", "yes"]);
  expect(run("update model.hbx -", table(["yes", "YES"]))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('line 3, column "kind": "YES" could be any of the classes "Yes", "yes"'),
  });
});

test("categories are matched in the same way", () => {
  write("codes.csv", "code,kind\n1,a\n2,b\n");
  run("train codes.csv -t kind --categorical code --model iol-gfmm -o codes.hbx");
  expect(run("predict codes.hbx", "code\n2.0\n1.0\n")).toMatchObject({
    stdout: "prediction\nb\na\n",
    stderr: "",
  });
});
