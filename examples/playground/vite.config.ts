import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const source = (path: string) => fileURLToPath(new URL(`../../src/${path}`, import.meta.url));

export default defineConfig({
  base: "./",
  resolve: { alias: { "hyperboxes/csv": source("csv/index.ts"), hyperboxes: source("index.ts") } },
});
