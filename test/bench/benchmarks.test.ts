import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BENCHMARKS } from "../../bench/catalog";
import { chart, rankChart } from "../../bench/reproduce/charts";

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

test("a chart is an SVG file with a dot for each known point", () => {
  const points = [0.5, Number.NaN, -0.5].map((y, at) => ({ x: 10 ** at, y }));
  const svg = chart({
    title: "T",
    xTitle: "x",
    yTitle: "y",
    series: [{ label: "a & b", points }],
    isLogX: true,
  });
  expect(svg).toMatch(/^<svg [^>]*xmlns="http:\/\/www.w3.org\/2000\/svg"/);
  expect(svg).toContain("a &amp; b");
  expect(svg.match(/<circle/g)).toHaveLength(2);
});

test("a rank chart lists the best method first", () => {
  const result = { meanRanks: [2, 2.75, 1.25], criticalDifference: 1, differs: [false, false, false] };
  const labels = rankChart("T", ["A", "B", "C"], result).match(/\w \([\d.]+\)/g);
  expect(labels).toEqual(["C (1.25)", "A (2.00)", "B (2.75)"]);
});
