// The command line and the playground get the same files, and must make the same of them.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { lines, scratchFolder } from "../cli/support";
import { download, giveFile, openPlayground, train } from "./visitor";

const { path, write, run } = scratchFolder();

/** The steps of a visitor. */
async function inPlayground(name, buffer, choices = {}) {
  const page = await openPlayground();
  await giveFile(page, buffer, name);
  if (await page.locator("#target option").count()) await page.selectOption("#target", "kind");
  for (const [column, choice] of Object.entries(choices))
    await page.selectOption(`#columns [title="${column}"] select`, choice);
  await train(page);
  const failure = page.locator("#table-status.failed");
  if (await failure.count()) return { message: await failure.textContent() };
  return { bytes: (await download(page)).bytes };
}

function onCommandLine(name, buffer, flags = "") {
  write(name, buffer);
  const { status, stderr } = run(`train ${name} -t kind -o model.hbx ${flags}`.trim());
  return status === 0 ? { bytes: new Uint8Array(readFileSync(path("model.hbx"))) } : { message: stderr };
}

const kindOf = (row) => (row < 30 ? "small" : "large");
const table = (delimiter, size) =>
  `size${delimiter}town${delimiter}kind\n${lines(60, (row) => [size(row), ["Köln", "Oslo"][row % 2], kindOf(row)].join(delimiter))}`;
const CLEAN = table(",", (row) => `${row}.5`);
const saved = (name) => [name, readFileSync(`test/cases/${name}`)];

test.each([
  ["not-available.csv", CLEAN.replace("7.5", "#N/A")],
  ["decimal-commas.tsv", table("\t", (row) => `${row},5`)],
  ["thousands.csv", table(";", (row) => (row === 0 ? "0,5" : `${row}.750`))],
  ["empty-columns.csv", CLEAN.replaceAll("\n", ",,\r\n")],
  ["zipped.csv.gz", gzipSync(CLEAN)],
  ...["title-row.csv", "total-row.csv", "region-na.csv", "leading-zeros.csv", "joined-exports.csv"].map(
    saved,
  ),
  ...["dates-iso.csv", "dates-day-first.csv", "unicode-text.txt"].map(saved),
])("%s gives the same model", async (name, content) => {
  const { bytes } = onCommandLine(name, Buffer.from(content));
  expect(bytes.length).toBeGreaterThan(0);
  expect(await inPlayground(name, Buffer.from(content))).toEqual({ bytes });
});

test.each([
  [{ size: "categorical" }, "--categorical size"],
  [{ size: "numeric", town: "ignore" }, "--numeric size --use size --ignore town"],
])("the choices %j give the model of %s", async (choices, flags) => {
  const content = Buffer.from(table(",", (row) => Math.floor(row / 10)));
  const { bytes } = onCommandLine("chosen.csv", content, flags);
  expect(bytes.length).toBeGreaterThan(0);
  expect(await inPlayground("chosen.csv", content, choices)).toEqual({ bytes });
});

test.each([
  [
    "unsure.csv",
    table(";", (row) => `${row + 1}.750`),
    'unsure.csv, line 2, column "size": "1.750" could be 1.75',
  ],
  [
    "days.csv",
    table(",", (row) => `02/0${1 + (row % 9)}/2024`),
    'line 2, column "size": "02/01/2024" could be 2024-01-02',
  ],
  ["slip.csv", CLEAN.replace("7.5", "\nseven"), 'slip.csv, line 10, column "size": "seven" is not a number'],
  ["western.csv", Buffer.from(CLEAN, "latin1"), "western.csv, line 2: these bytes are not UTF-8 text"],
  ["picture.png", readFileSync("docs/images/playground.png"), "picture.png is a binary file"],
  ["cut.csv.gz", gzipSync(CLEAN).subarray(0, 60), "cut.csv.gz: it is not a whole gzip file"],
])("%s is refused for the same cause", async (name, content, cause) => {
  const refusal = { message: expect.stringContaining(cause) };
  expect(onCommandLine(name, Buffer.from(content))).toEqual(refusal);
  expect(await inPlayground(name, Buffer.from(content))).toEqual(refusal);
});
