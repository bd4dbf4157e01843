import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { beforeAll, expect, test } from "vitest";
import { load } from "../../src/index";
import { DIST, openInProject, project } from "./support";

beforeAll(async () => {
  await build({
    root: "examples/playground",
    logLevel: "error",
    resolve: {
      alias: { "hyperboxes/csv": join(project, DIST, "csv.js"), hyperboxes: join(project, DIST, "index.js") },
    },
    build: { outDir: join(project, "playground") },
  });
});

const openPlayground = () => openInProject("playground/");
const textOf = (page, selector) => expect.poll(() => page.textContent(selector));
const boxCount = async (page) => Number((await page.textContent("#sketch-figures dd")).replace(",", ""));
const giveFile = (page, text) =>
  page.setInputFiles("#file", { name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

test("boxes follow theta, the learner and the brush", async () => {
  const page = await openPlayground();
  const before = await boxCount(page);
  await page.fill("#theta", "0.04");
  await expect.poll(() => boxCount(page)).toBeGreaterThan(before);
  const learners = await page.locator("#learner option").count();
  for (let index = 0; index < learners; index++) {
    await page.click("text=Empty");
    await expect.poll(() => boxCount(page)).toBe(0);
    await page.selectOption("#learner", { index });
    await page.click("#plot", { position: { x: 50, y: 50 } });
    await expect.poll(() => boxCount(page)).toBeGreaterThan(0);
  }
  await page.click("text=Moons");
  await page.locator("#member").waitFor();
});

test("a CSV becomes a model to download, and its text stays text", async () => {
  const page = await openPlayground();
  const rows = Array.from(
    { length: 80 },
    (_, row) => `${row % 40},5;${row % 40 < 20 ? "<b>low</b>" : "007"}`,
  );
  await giveFile(page, ["\uFEFF<i>size</i>;kind", ...rows].join("\n"));
  await page.click("#train");
  await textOf(page, "#class-scores").toContain("<b>low</b>");
  expect(await page.locator("#table :is(b, i)").count()).toBe(0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const model = load(readFileSync(await download.path()));
  expect(model.kind).toBe("HyperboxClassifier");
  expect(model.predict([{ "<i>size</i>": 3 }, { "<i>size</i>": 35 }])).toEqual(["<b>low</b>", "007"]);
});

test("a faulty file is explained, and training can be cancelled", async () => {
  const page = await openPlayground();
  await giveFile(page, "a,b\n1,x\n2,y,3\n");
  await textOf(page, "#table-status").toContain("mine.csv, line 3: found 3 cells; expected 2");
  await page.click("#example");
  await page.locator("#train").waitFor();
  // In one task, so that training cannot finish first.
  await page.evaluate(() => ["train", "cancel"].map((id) => document.getElementById(id).click()));
  await expect.poll(() => page.isEnabled("#train")).toBe(true);
  expect([await page.textContent("#table-status"), await page.isVisible("#results")]).toEqual([
    "Cancelled.",
    false,
  ]);
});

test("the benchmark runs, and the page fits a phone", async () => {
  const page = await openPlayground();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.click("#example");
  await page.click("#start");
  await textOf(page, "#race-status").toBe("Both backends gave the same labels.");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
