import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BENCHMARKS } from "../../bench/catalog";

const names = BENCHMARKS.map(({ name }) => name);
const pages = readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));
const docs = ["README.md", ...pages].map((page) => readFileSync(page, "utf8")).join("\n");

const bench = (...words) =>
  spawnSync(process.execPath, ["--import", "tsx", "bench/main.ts", ...words], { encoding: "utf8" });

test("every listed benchmark has its file", () => {
  expect(BENCHMARKS.filter(({ file }) => !existsSync(file))).toEqual([]);
});

test("every benchmark that the docs name is listed", () => {
  const named = [...docs.matchAll(/\bbench\s+--\s+(?!NAME\b)([\w-]+)/g)].map(([, name]) => name);
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((name) => !names.includes(name))).toEqual([]);
  expect(docs.match(/\bbench:\w+/g)).toBeNull();
});

test.each([
  { words: [], stream: "stdout", status: 0 },
  { words: ["nothing"], stream: "stderr", status: 2 },
])("$words lists the benchmarks on $stream", ({ words, stream, status }) => {
  const result = bench(...words);
  expect(result.status).toBe(status);
  expect(result[stream].match(/(?<=^ {2})[\w-]+/gm)).toEqual(names);
});

test("a benchmark gets its arguments, and its failure is the command's", () => {
  const { status, stderr } = bench("learners", "absent.csv");
  expect(stderr).toContain("absent.csv");
  expect(status).toBe(1);
});
