// The page must stay responsive while a large file is opened and trained on.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { lines } from "../cli/support";
import { project } from "./support";
import { openPlayground, settled, textOf, train } from "./visitor";

const LIMIT_MS = 100;
const ROWS = 400_000;
const NUMBER_COLUMNS = 16;
const MARK = "on the main thread";

/**
 * The longest task of the page's main thread during `act`. `wallMs` is from the long-task observer, and 0 if it saw none.
 * That counts the time that the system gave to other processes too, so the limit is put on `cpuMs`, from Chromium's trace.
 */
async function longestTask(page, act) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "blink.user_timing"] });
  await page.evaluate((mark) => {
    performance.mark(mark);
    globalThis.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: "longtask" });
  }, MARK);
  await act();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const wallMs = await page.evaluate(() => Math.max(0, ...longTasks.map(({ duration }) => duration)));
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const main = traceEvents.find(({ name }) => name === MARK);
  const tasks = traceEvents.filter(({ pid, tid, tdur }) => pid === main.pid && tid === main.tid && tdur);
  expect(tasks.length).toBeGreaterThan(0);
  return { wallMs, cpuMs: tasks.reduce((longest, { tdur }) => Math.max(longest, tdur / 1000), 0) };
}

function writeLargeFile(path) {
  const random = new Random(1);
  const names = Array.from({ length: NUMBER_COLUMNS }, (_, place) => `x${place}`);
  const row = (number) => {
    const values = names.map(() => random.next());
    const kind = values[0] + random.next() > 1 ? "high" : "low";
    return `R${number},${values.map((value) => value.toFixed(8))},town ${random.below(40)},${kind}`;
  };
  writeFileSync(path, `id,${names},town,kind\n${lines(ROWS, row)}`);
}

test("both instruments notice a long task", async () => {
  const page = await openPlayground();
  // A fixed amount of work, as a loop that watched the clock would do less on a loaded machine.
  const work = () => {
    let state = 1;
    for (let step = 0; step < 3e8; step++) state = Math.imul(state, state) ^ step;
    return state;
  };
  const { wallMs, cpuMs } = await longestTask(page, () =>
    page.evaluate(`new Promise((resolve) => setTimeout(() => resolve((${work})())))`),
  );
  expect(Math.min(wallMs, cpuMs)).toBeGreaterThan(LIMIT_MS);
});

test("no task of the main thread passes 100 ms while a 70 MB file is opened and trained on", async ({
  annotate,
}) => {
  const path = join(project, "large.csv");
  writeLargeFile(path);
  expect(statSync(path).size).toBeGreaterThan(70e6);
  const page = await openPlayground();
  await page.evaluate(() => {
    const [status, progress] = ["table-status", "progress"].map((id) => document.getElementById(id));
    globalThis.advancing = new Set();
    const note = () => progress.value > 0 && progress.value < 1 && advancing.add(status.textContent);
    new MutationObserver(note).observe(progress, { attributeFilter: ["value"] });
  });
  const { wallMs, cpuMs } = await longestTask(page, async () => {
    await page.setInputFiles("#file", path);
    await settled(page);
    await train(page);
    await textOf(page, "#answer").toContain("The model answers");
  });
  await annotate(
    `the longest task took ${cpuMs.toFixed(0)} ms of processor time; the observer saw ${wallMs} ms`,
  );
  expect(await page.textContent("#results-summary")).toContain("all 400,000");
  expect(await page.evaluate(() => [...advancing])).toEqual(
    expect.arrayContaining(["Reading the file…", "Training a trial model…", "Training on all rows…"]),
  );
  expect(cpuMs).toBeLessThanOrEqual(LIMIT_MS);
}, 600_000);
