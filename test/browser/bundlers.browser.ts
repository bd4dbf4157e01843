import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { LOOPBACK } from "../../bench/browser/serve";
import { load } from "../../src/index";
import {
  AT_FULL_SPEED,
  bundledByEsbuild,
  DIST,
  open,
  openInProject,
  outcomeOf,
  pageFor,
  project,
} from "./support";

const viteOptions = { configFile: false, root: project, logLevel: "error" };
const read = (path) => readFileSync(join(project, path));

describe.each([
  ["on the page", "main.js"],
  ["inside the user's own worker", "starts-own-worker.js"],
])("%s", (_, script) => {
  test("Vite's dev server", async () => {
    const path = pageFor(script);
    const server = await vite.createServer({
      ...viteOptions,
      server: LOOPBACK,
      // Left alone, it would scan the pages that other tests have built.
      optimizeDeps: { entries: ["main.js"] },
    });
    onTestFinished(() => server.close());
    await server.listen();
    expect(await outcomeOf(await open(server.resolvedUrls.local[0] + path))).toEqual(AT_FULL_SPEED);
  });

  test("Vite's build", async () => {
    const path = pageFor(script);
    const build = { outDir: "vite", rollupOptions: { input: join(project, path) } };
    await vite.build({ ...viteOptions, base: "/vite/", build });
    expect(await outcomeOf(await openInProject(`vite/${path}`))).toEqual(AT_FULL_SPEED);
  });

  test("webpack", async () => {
    const stats = await promisify(webpack)({
      mode: "production",
      context: project,
      entry: `./${script}`,
      output: { path: join(project, "webpack"), filename: `[name]-${script}`, publicPath: "/webpack/" },
      performance: false,
    });
    expect(stats.toJson({ all: false, errors: true, warnings: true })).toEqual({ errors: [], warnings: [] });
    expect(await outcomeOf(await openInProject(pageFor(`webpack/main-${script}`)))).toEqual(AT_FULL_SPEED);
  });

  test("esbuild", async () => {
    await bundledByEsbuild("own-worker.js");
    expect(await outcomeOf(await openInProject(pageFor(await bundledByEsbuild(script))))).toEqual(
      AT_FULL_SPEED,
    );
  });
});

test("a plain module script", async () => {
  const importMap = `<script type="importmap">{ "imports": { "hyperboxes": "${DIST}/index.js" } }</script>`;
  expect(await outcomeOf(await openInProject(pageFor("main.js", importMap)))).toEqual(AT_FULL_SPEED);
});

test("an app that only predicts is at most 60,000 bytes gzipped", async ({ annotate }) => {
  const script = await bundledByEsbuild("predict-only.js");
  const labels = load(read("blend.hbx")).predict(JSON.parse(read("data.json")).unseen);
  expect(await outcomeOf(await openInProject(pageFor(script)))).toEqual({ backend: "wasm", labels });
  const { length } = gzipSync(read(script));
  await annotate(`${length} bytes gzipped`);
  expect(length).toBeLessThanOrEqual(60_000);
});
