// npm run bench -- sweep node|chromium|cli [PATTERN]: every estimator and method on many shapes of table, to find
// the slow corners. Each figure is one run, in ms. PATTERN picks lines by "estimator, table".

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ESTIMATORS } from "../../src/cli/estimators";
import { launchChromium } from "../browser/chromium";
import { callInNode, scriptOf } from "../support/isolated";
import { machine, printTable, rounded } from "../support/report";
import { timeCommands } from "./command-line";
import type * as Methods from "./methods";
import { SHAPES } from "./tables";

declare const bench: typeof Methods;

/** A case that takes longer is stopped, so each runs in a process or browser of its own. */
const LIMIT_MS = 120_000;

const script = scriptOf("bench/sweep/methods.ts");

const INTERFACES: Record<string, (given: Methods.Case) => Methods.Times | Promise<Methods.Times>> = {
  node: (given) => callInNode<Methods.Times>(script, "timeCase", given, LIMIT_MS),
  async chromium(given) {
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: script });
      const late = setTimeout(LIMIT_MS, null, { ref: false }).then(() =>
        Promise.reject(new Error("Timed out")),
      );
      return await Promise.race([page.evaluate((own) => bench.timeCase(own), given), late]);
    } finally {
      await browser.close();
    }
  },
  cli(given) {
    const folder = mkdtempSync(join(tmpdir(), "hyperboxes-"));
    try {
      return timeCommands(given, folder, LIMIT_MS);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};

const [chosen, pattern = ""] = process.argv.slice(2);
if (!Object.hasOwn(INTERFACES, chosen)) {
  console.error(`Usage: npm run bench -- sweep ${Object.keys(INTERFACES).join("|")} [PATTERN]`);
  process.exit(2);
}

const results = new Map<string, Methods.Times>();
for (const table of Object.keys(SHAPES)) {
  for (const estimator of Object.keys(ESTIMATORS)) {
    const title = `${estimator}, ${table}`;
    if (!new RegExp(pattern).test(title)) continue;
    try {
      const times = await INTERFACES[chosen]({ estimator, table });
      results.set(title, times);
      console.error(
        title,
        ...Object.entries(times).flatMap(([call, ms]) => (ms ? `| ${call} ${rounded(ms)}` : [])),
      );
    } catch (error) {
      console.error(`${title} failed: ${error}`);
      process.exitCode = 1;
    }
  }
}
const calls = [...new Set([...results.values()].flatMap(Object.keys))];
console.log(`${chosen}, ${machine()}`);
printTable(
  ["ms", ...calls],
  Array.from(results, ([title, times]) => [
    title,
    ...calls.map((call) => (times[call] === undefined ? "" : rounded(times[call]))),
  ]),
);
