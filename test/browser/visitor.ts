// Builds the playground from the installed package, and takes a visitor's steps on it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { beforeAll, expect } from "vitest";
import { DIST, openInProject, project } from "./support";

beforeAll(async () => {
  const alias = {
    "hyperboxes/csv": join(project, DIST, "csv.js"),
    hyperboxes: join(project, DIST, "index.js"),
  };
  const outDir = join(project, "playground");
  await build({ root: "examples/playground", logLevel: "error", resolve: { alias }, build: { outDir } });
});

export const textOf = (page, selector) => expect.poll(() => page.textContent(selector));

/** Waits until no file is being read and no model trained. */
export const settled = (page) => page.locator("#progress").waitFor({ state: "hidden", timeout: 0 });

export async function openPlayground() {
  const page = await openInProject("playground/");
  await textOf(page, "#backend").toContain("WebAssembly");
  return page;
}

export async function giveFile(page, content, name = "mine.csv") {
  await page.setInputFiles("#file", {
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  });
  await settled(page);
}

export async function train(page) {
  await page.click("#train");
  await settled(page);
}

export async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: file.suggestedFilename(), bytes: new Uint8Array(readFileSync(await file.path())) };
}
