// The speed of reading CSV, and the time and peak memory of `train` on a large file.

import { execFileSync } from "node:child_process";
import { appendFileSync, createReadStream, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "../src/core/random";
import { readCsv } from "../src/csv/index";
import { machine, printTable, rounded } from "./support/report";
import { timed } from "./support/stopwatch";

const COLUMNS = 20;
const READING_MEGABYTES = 50;
const ROWS_A_WRITE = 2000;
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

type RowMaker = (random: Random) => (string | number)[];

const longDecimals: RowMaker = (random) => {
  const cells = Array.from({ length: COLUMNS }, () => 2 * random.next() - 1);
  return [...cells, cells[0] + cells[1] * cells[2] + 0.3 * random.next() > 0 ? "a" : "b"];
};

const shortCells: RowMaker = (random) => {
  const oneOf = (...choices: string[]) => choices[random.below(choices.length)];
  const half = () => [
    18 + random.below(60),
    oneOf("yes", "no"),
    random.below(30),
    (100 * random.next()).toFixed(1),
    (200 * random.next()).toFixed(2),
    random.below(4),
    oneOf("north", "south", "east", "west"),
    oneOf("basic", "plus", "pro"),
    `c${random.below(500)}`,
    oneOf("", "1", "2", "3", "4", "5"),
  ];
  const cells = [...half(), ...half()];
  return [...cells, Number(cells[0]) > 40 !== (cells[1] === "yes") || random.next() < 0.1 ? "a" : "b"];
};

/** Returns the size in bytes. */
function generate(path: string, makeRow: RowMaker, megabytes: number): number {
  const random = new Random(1);
  writeFileSync(path, `${Array.from({ length: COLUMNS }, (_, column) => `x${column}`)},kind\n`);
  while (statSync(path).size < 1e6 * megabytes)
    appendFileSync(path, Array.from({ length: ROWS_A_WRITE }, () => `${makeRow(random)}\n`).join(""));
  return statSync(path).size;
}

async function measure(folder: string, makeRow: RowMaker, megabytes: number): Promise<string[]> {
  const path = join(folder, "data.csv");
  const sampleSize = generate(path, makeRow, READING_MEGABYTES);
  const reading = await timed(() => readCsv(createReadStream(path), { target: "kind", size: sampleSize }));
  const size = generate(path, makeRow, megabytes);
  const words = ["--import", PRINT_PEAK, "dist/cli.js", "train", path, "-t", "kind", "--json"];
  const start = performance.now();
  const printed = execFileSync(process.execPath, [...words, "-o", join(folder, "model.hbx")], {
    encoding: "utf8",
  });
  const seconds = (performance.now() - start) / 1000;
  const lines = printed.trim().split("\n");
  const peak = 1024 * Number(lines.at(-1));
  const { rows } = JSON.parse(lines.find((line) => line.startsWith("{")) ?? "");
  return [sampleSize / 1000 / reading.ms, rows, seconds, peak / 1e6, peak / size].map(rounded);
}

const megabytes = Number(process.argv[2] ?? 1000);
const folder = mkdtempSync(join(tmpdir(), "hyperboxes-"));
try {
  printTable(
    [`${megabytes} MB of`, "reading, MB/s", "rows", "train, s", "peak, MB", "peak / file"],
    [
      ["long decimals", ...(await measure(folder, longDecimals, megabytes))],
      ["short cells", ...(await measure(folder, shortCells, megabytes))],
    ],
  );
  console.log(`${machine()}. The speed of reading is that on ${READING_MEGABYTES} MB.`);
} finally {
  rmSync(folder, { recursive: true });
}
