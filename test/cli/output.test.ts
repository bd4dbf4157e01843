import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { formatCsv } from "../../src/cli/output/csv";
import { namedDestination } from "../../src/cli/output/destination";
import { writeOutput } from "../../src/cli/output/write";
import { scratchFolder } from "./support";

const { folder, path, write } = scratchFolder();

test.each(["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "-1\n=2"])("%j cannot become a formula", (text) => {
  expect(formatCsv([[text]])).toBe(`"'${text}"\n`);
});

test.each(["-1", "+2.5", "-1e-3", "+", "-", "007", "<=50K"])("%j stays as it is", (text) => {
  expect(formatCsv([[text]])).toBe(`${text}\n`);
});

test("cells with any spreadsheet's delimiter are quoted", () => {
  expect(formatCsv([["a;=1", 'b,"c"', -1]])).toBe('"a;=1","b,""c""",-1\n');
});

test.each(["kept.csv", "kept.csv.gz"])(
  "a failed write leaves the earlier %s and nothing else",
  async (name) => {
    async function* failing() {
      yield "new";
      throw new Error("stopped");
    }
    const file = write(name, "old");
    const before = readdirSync(folder);
    await expect(writeOutput(namedDestination(file, []), failing())).rejects.toThrow("stopped");
    expect(readFileSync(file, "utf8")).toBe("old");
    expect(readdirSync(folder)).toEqual(before);
  },
);

test.skipIf(process.platform === "win32")("replacing a file keeps its links and permissions", async () => {
  const file = write("private.hbx", "old");
  chmodSync(file, 0o600);
  symlinkSync(file, path("link.hbx"));
  await writeOutput(namedDestination(path("link.hbx"), []), ["new"]);
  expect(readFileSync(file, "utf8")).toBe("new");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(lstatSync(path("link.hbx")).isSymbolicLink()).toBe(true);
});
