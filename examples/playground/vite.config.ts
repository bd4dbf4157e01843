import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { alias: { hyperboxes: fileURLToPath(new URL("../../src/index.ts", import.meta.url)) } },
});
