import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { load } from "../src/predict";

const run = (...words) => execFileSync(process.execPath, ["--import", "tsx", ...words], { encoding: "utf8" });

/** For each line that fits the pattern, the numbers in its groups. */
const figures = (text, pattern) => Array.from(text.matchAll(pattern), (found) => found.slice(1).map(Number));

test("churn ranks the customers, and lists the riskiest with a reason", () => {
  const printed = run("examples/churn.ts");
  const [[rocAuc]] = figures(printed, /ROC AUC: (\S+)/g);
  const [[threshold, recall, precision]] = figures(printed, /of (\S+), recall: (\S+), precision: (\S+)/g);
  const risks = figures(printed, /risk of (\S+), mainly because of (?:months|plan|calls)$/gm).flat();
  expect(rocAuc).toBeGreaterThan(0.85);
  expect(recall).toBeGreaterThanOrEqual(0.8);
  expect(precision).toBeGreaterThan(0.4);
  expect(risks).toHaveLength(3);
  expect(Math.min(...risks)).toBeGreaterThan(threshold);
});

test("the browser's site has a small model that tells late orders", () => {
  const site = mkdtempSync(join(tmpdir(), "hyperboxes-"));
  onTestFinished(() => rmSync(site, { recursive: true }));
  const printed = run("examples/browser/build.ts", site);
  const bytes = readFileSync(join(site, "model.hbx"));
  expect(readdirSync(site).sort()).toEqual(["index.html", "model.hbx", "page.js"]);
  expect(printed).toContain(`${bytes.length} bytes`);
  expect(bytes.length).toBeLessThan(20_000);
  const orders = ["post", "courier"].map((carrier) => ({ distance: "600", carrier }));
  expect(load(bytes).predict(orders)).toEqual(["late", "on time"]);
});

test("the stream's model finds the change on day 7, and is right again on day 8", () => {
  const days = figures(run("examples/stream.ts"), /Day (\d+): accuracy (\S+), changes found: (\d+)/g);
  expect(days.map(([, , changes]) => changes)).toEqual([0, 0, 0, 0, 0, 1, 1, 1, 1]);
  expect(days.filter(([, accuracy]) => accuracy < 0.95).map(([day]) => day)).toEqual([7]);
});

test("ten embeddings teach a topic, also one that is added later", () => {
  const printed = run("examples/embeddings.ts");
  const [[all, accuracy], [sure, sureAccuracy]] = figures(printed, /Accuracy on \w+ (\d+).*: (\S+)/g);
  expect(printed).toContain("Topics: billing, delivery, login, returns");
  expect(accuracy).toBeGreaterThan(0.9);
  expect(sure).toBeGreaterThan(all / 2);
  expect(sureAccuracy).toBeGreaterThanOrEqual(accuracy);
});

test("every line of code in the recipes is a line of an example", () => {
  const linesOf = (text) => text.split("\n").map((line) => line.trim());
  const written = ["churn", "stream", "embeddings", "browser/build", "browser/page"].flatMap((name) =>
    linesOf(readFileSync(`examples/${name}.ts`, "utf8")),
  );
  const blocks = readFileSync("docs/recipes.md", "utf8").matchAll(/```ts\n(.*?)```/gs);
  const quoted = [...blocks].flatMap(([, code]) => linesOf(code));
  expect(quoted.length).toBeGreaterThan(30);
  expect(quoted.filter((line) => !written.includes(line))).toEqual([]);
});
