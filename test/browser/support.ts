import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, inject, onTestFinished } from "vitest";
import { launchChromium } from "../../bench/browser/chromium";
import { serve } from "../../bench/browser/serve";

export const project = inject("project");
export const inNode = inject("inNode");
export const DIST = "/node_modules/hyperboxes/dist";

/** What app/train-and-predict.ts gives when nothing is in its way. */
export const AT_FULL_SPEED = { backend: "wasm", workers: [2, 2], hasYielded: true, ...inNode.default };

let browser = null;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** Writes a page that runs one script, and returns its path in the project. */
export function pageFor(script, head = "") {
  const path = script.replace(/\.js$/, ".html");
  writeFileSync(
    join(project, path),
    `<!doctype html>${head}<script type="module" src="/${script}"></script>`,
  );
  return path;
}

/** Opens a tab for this test. An uncaught error in it fails the test. */
export async function open(url) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  await page.goto(url);
  return page;
}

export async function openInProject(path, headers = {}) {
  const site = await serve(project, headers);
  onTestFinished(site.close);
  return open(site.url + path);
}

export async function outcomeOf(page) {
  await page.waitForFunction(() => "outcome" in globalThis);
  return page.evaluate(() => globalThis.outcome);
}

export async function bundledByEsbuild(script) {
  const outfile = `esbuild/${script}`;
  await build({
    absWorkingDir: project,
    entryPoints: [script],
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
  });
  return outfile;
}
