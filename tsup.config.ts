import { defineConfig } from "tsup";

/** Bundled, so that dist/ runs from a plain `<script type="module">`. */
export const BUNDLED = ["@assemblyscript/loader", "crc-32", "jstat", "valibot"];

const library = { target: "es2022", platform: "browser", noExternal: BUNDLED } as const;
const entry = { index: "src/index.ts", predict: "src/predict.ts" };

export default defineConfig([
  // The statistics get a chunk of their own, which a bundler can then leave out.
  {
    ...library,
    entry: { ...entry, distributions: "src/evaluation/distributions.ts" },
    format: "esm",
    dts: { entry },
  },
  { ...library, entry, format: "cjs", dts: true },
  { entry: { cli: "src/cli/main.ts" }, format: "esm", target: "node20", noExternal: BUNDLED },
]);
