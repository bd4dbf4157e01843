import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/engines/*.engines.ts"], reporters: "verbose", hookTimeout: 600_000 },
});
