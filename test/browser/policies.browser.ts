import { expect, test } from "vitest";
import { AT_FULL_SPEED, bundledByEsbuild, DIST, openInProject, outcomeOf, pageFor } from "./support";

const WORKER_URL = `?workerUrl=${DIST}/worker.js`;

async function run(script, query, policy) {
  const headers = policy ? { "Content-Security-Policy": policy } : {};
  return outcomeOf(await openInProject(pageFor(await bundledByEsbuild(script)) + query, headers));
}

test.each([
  ["script-src 'self'", "", "js", 0],
  ["script-src 'self'", WORKER_URL, "js", 2],
  ["script-src 'self' 'wasm-unsafe-eval'", "", "wasm", 0],
  ["script-src 'self' 'wasm-unsafe-eval'", WORKER_URL, "wasm", 2],
  ["script-src 'self' 'wasm-unsafe-eval'; worker-src blob:", "", "wasm", 2],
  ["require-trusted-types-for 'script'", "", "wasm", 0],
])("under %s, with %j, the backend is %s and %i workers run", async (policy, query, backend, workers) => {
  expect(await run("main.js", query, policy)).toEqual({
    ...AT_FULL_SPEED,
    backend,
    workers: [workers, workers],
  });
});

test("a workerUrl that is not served rejects the call", async () => {
  expect(await run("main.js", "?workerUrl=/absent.js")).toEqual({
    name: "HyperboxesError",
    message: expect.stringContaining("The worker at /absent.js did not start"),
  });
});

test.each([
  ["?given", "wasm"],
  ["?withheld", "js"],
])("where nothing may be compiled, a module %s makes the backend %s", async (query, backend) => {
  expect(await run("given-module.js", query)).toEqual({ ...AT_FULL_SPEED, backend });
});
