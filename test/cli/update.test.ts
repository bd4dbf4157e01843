import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { leakedValues, people } from "../support/privacy";
import { scratchFolder } from "./support";

const { path, write, run } = scratchFolder();
const records = people(1, 900);
const csvOf = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join("\n");

test("update writes rows only with --keep-rows, and says when it finds drift", () => {
  const flipped = records
    .slice(600)
    .map((record) => ({ ...record, leaves: record.leaves === "yes" ? "no" : "yes" }));
  write("first.csv", csvOf(records.slice(0, 300)));
  write("second.csv", csvOf(records.slice(300, 600)));
  write("third.csv", csvOf(flipped));
  expect(run("train first.csv -t leaves -o model.hbx").status).toBe(0);
  expect(run("update model.hbx second.csv --keep-rows -o checkpoint.hbx").status).toBe(0);
  const leaked = (name) => leakedValues(readFileSync(path(name)), records);
  expect(leaked("checkpoint.hbx")).toContain(records[300].salary);
  expect(JSON.parse(run("update model.hbx second.csv --json").stdout)).toMatchObject({
    drift: null,
    outOfBag: { rows: 300 },
  });
  expect(leaked("model.hbx")).toEqual([]);
  expect(run("update model.hbx third.csv").stdout).toMatch(
    /Drift +found: about the last \d+ rows contradict/,
  );
  expect(leaked("model.hbx")).toEqual([]);
});
