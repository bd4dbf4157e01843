import { defineConfig, type Options } from "tsup";
import { listPackages, loaderWithoutEffects } from "./scripts/bundling";

// Every package that is not among the `dependencies` is bundled, so dist/ runs from a plain
// `<script type="module">`, and only the parts of the report's libraries that it uses are installed.

export const PACKAGE_LISTS = { library: "build/library-packages.txt", cli: "build/cli-packages.txt" };

// Papa Parse is no ES module, so `hyperboxes/csv` has its build for browsers inside it.
const library: Options = {
  target: "es2022",
  platform: "browser",
  splitting: true,
  noExternal: ["papaparse"],
};
const entry = {
  index: "src/index.ts",
  predict: "src/predict.ts",
  reasons: "src/reasons.ts",
  csv: "src/csv/index.ts",
};

export default defineConfig([
  // The statistics get a chunk of their own, which a bundler can then leave out.
  {
    ...library,
    entry: { ...entry, distributions: "src/evaluation/distributions.ts" },
    format: "esm",
    dts: { entry },
    esbuildPlugins: [loaderWithoutEffects, listPackages(PACKAGE_LISTS.library)],
  },
  // The entries share a chunk, and so their classes and state. With `treeshake`, Rollup turns the chunks into
  // CommonJS and keeps their syntax. Jest refuses `import()`, so the worker's code is loaded by `require`.
  {
    ...library,
    entry,
    format: "cjs",
    dts: true,
    treeshake: true,
    esbuildPlugins: [loaderWithoutEffects],
    plugins: [
      {
        name: "require-for-import",
        renderChunk: (code) => ({
          code: code.replace(/\bimport(\("[^"]+"\))/g, "Promise.resolve(require$1)"),
        }),
      },
    ],
  },
  {
    entry: { cli: "src/cli/commands/main.ts" },
    format: "esm",
    target: "node20",
    minify: true,
    // linkedom looks for this package, and does without it.
    external: ["canvas"],
    esbuildPlugins: [loaderWithoutEffects, listPackages(PACKAGE_LISTS.cli)],
  },
]);
