import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const source = (path: string) => fileURLToPath(new URL(`../../src/${path}`, import.meta.url));

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  // Only the workers import the library. If its dependencies were found late, the dev server could reload the page.
  optimizeDeps: { entries: ["*/worker.ts", "table/worker/main.ts"] },
  resolve: { alias: { "hyperboxes/csv": source("csv/index.ts"), hyperboxes: source("index.ts") } },
});
