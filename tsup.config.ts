import { defineConfig } from "tsup";

export default defineConfig([
  {
    entry: ["src/index.ts", "src/evaluation/distributions.ts"],
    format: ["esm", "cjs"],
    target: "es2022",
    platform: "neutral",
    dts: true,
  },
  { entry: { cli: "src/cli/main.ts" }, format: "esm", target: "node20" },
]);
