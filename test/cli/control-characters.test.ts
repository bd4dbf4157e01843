import { beforeAll, expect, test } from "vitest";
import { lines, scratchFolder } from "./support";

const { write, run, shell } = scratchFolder();
const LABEL = "a\u001b[1m\u009b1m\u007fz";
const ESCAPED = String.raw`a\u001b[1m\u009b1m\u007fz`;
const CONTROL = /(?![\r\n])\p{Cc}/u;

beforeAll(() => {
  write("data.csv", `x,kind\n${lines(20, (row) => (row % 2 ? `9.${row},high` : `1.${row},${LABEL}`))}`);
  write("word.csv", `x\n${LABEL}\n`);
  write("fresh.csv", `x,kind\n1,new${LABEL}\n`);
  expect(run("train data.csv -t kind --model iol-gfmm -o model.hbx").status).toBe(0);
});

test
  .runIf(process.platform === "linux")
  .each([
    "predict model.hbx data.csv -p",
    "predict model.hbx data.csv -o /dev/tty",
    "report model.hbx data.csv -o -",
  ])("%s shows escapes on a terminal", (commandLine) => {
  const { stdout } = shell(`TERM=dumb script -qec '"$NODE" "$CLI" ${commandLine}' /dev/null`);
  expect(stdout).toContain(ESCAPED);
  expect(stdout).not.toMatch(CONTROL);
});

test.each([
  "predict model.hbx data.csv --json",
  "explain model.hbx data.csv --json",
  "inspect model.hbx --json",
  "evaluate model.hbx fresh.csv",
  "predict model.hbx word.csv",
  "predict model.hbx LABEL",
  "predict model.hbx --LABEL",
])("%s always shows escapes", (commandLine) => {
  const { stdout, stderr } = run(commandLine.replace("LABEL", LABEL));
  expect(stdout + stderr).toContain(ESCAPED);
  expect(stdout + stderr).not.toMatch(CONTROL);
});

test("a program that reads the output gets the exact label", () => {
  expect(run("predict model.hbx", "x\n1\n").stdout).toBe(`prediction\n${LABEL}\n`);
  expect(JSON.parse(run("predict model.hbx --json", "x\n1\n").stdout).prediction).toBe(LABEL);
});
