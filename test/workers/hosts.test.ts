// The built package on hosts that lack, freeze or forbid what Node has. `npm run test:package` runs Jest.

import { execFileSync } from "node:child_process";
import { EdgeVM } from "@edge-runtime/vm";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";

const DATA = `
  const X = Array.from({ length: 2000 }, (_, row) => [row % 37, row % 11]);
  const y = X.map(([size]) => (size < 18 ? "small" : "large"));
  const asked = [[3, 5], [30, 5]];`;
const ENTRIES = {
  module: 'import * as main from "hyperboxes"; import * as small from "hyperboxes/predict";',
  commonjs: 'const main = require("hyperboxes"), small = require("hyperboxes/predict");',
};

/** What the body of an async function returns in a new process. The package can import itself by name. */
function inNode(type, body, ...flags) {
  const code = `${ENTRIES[type]} ${DATA} (async () => { ${body} })().then((result) => console.log(JSON.stringify(result)));`;
  const words = ["--no-warnings", ...flags, `--input-type=${type}`, "-e", code];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: "utf8" }));
}

test.each(Object.keys(ENTRIES))("as %s, it works where the intrinsics are frozen", (type) => {
  const body = `
    const model = await new main.RandomHyperboxes().fitAsync(X, y, { workers: 1 });
    const opened = small.load(model.save());
    return [model.backend, opened.backend, model.predict(asked), opened.predict(asked)];`;
  const labels = ["small", "large"];
  expect(inNode(type, body, "--frozen-intrinsics")).toEqual(["wasm", "wasm", labels, labels]);
});

test("without TextEncoder and TextDecoder, files have the same bytes and open", () => {
  const body = `
    const model = new main.IolGfmm().fit([[0], [1]], ["50% små\\n", "東京🌍"]);
    const usual = model.save();
    delete globalThis.TextEncoder;
    delete globalThis.TextDecoder;
    return [Buffer.compare(model.save(), usual), small.load(usual).predict([[0], [1]])];`;
  expect(inNode("module", body)).toEqual([0, ["50% små\n", "東京🌍"]]);
});

describe.each(Object.keys(ENTRIES))("as %s, the two entries", (type) => {
  test("have one error class", () => {
    expect(inNode(type, "return main.HyperboxesError === small.HyperboxesError")).toBe(true);
  });

  test("both use a module that one was given", () => {
    const body = `
      const bytes = (await import("node:fs")).readFileSync("dist/kernels.wasm");
      small.useWasmModule(new WebAssembly.Module(bytes));
      WebAssembly.Module = new Proxy(WebAssembly.Module, { construct() { throw new Error("forbidden"); } });
      return new main.IolGfmm().fit(X, y).backend;`;
    expect(inNode(type, body)).toBe("wasm");
  });
});

describe.each(Object.keys(ENTRIES))("bundled from %s, asynchronous calls work and yield", (type) => {
  const contents = `${ENTRIES[type]} ${DATA}
    globalThis.outcome = (async () => {
      let hasYielded = false;
      const onProgress = () => setTimeout(() => { hasYielded = true; });
      const model = await new main.RandomHyperboxes().fitAsync(X, y, { onProgress });
      const labels = [await model.predictAsync(asked), await small.load(model.save()).predictAsync(asked)];
      return JSON.stringify({ hasYielded, labels });
    })();`;
  const stubsOfNext = `
    function unsupported() { throw new Error("A Node.js API is used which is not supported in the Edge Runtime"); }
    globalThis.process = { env: {}, getBuiltinModule: unsupported };
    globalThis.setImmediate = globalThis.MessageChannel = unsupported;`;

  test.each([
    ["in the edge runtime of Next.js", stubsOfNext],
    [
      "with neither setImmediate nor MessageChannel",
      "delete globalThis.setImmediate; delete globalThis.MessageChannel;",
    ],
  ])("%s", async (_, preparation) => {
    const [bundle] = buildSync({
      stdin: { contents, resolveDir: process.cwd() },
      bundle: true,
      write: false,
      logLevel: "error",
      // Without this, the name of the package would lead to its source.
      tsconfigRaw: {},
    }).outputFiles;
    const host = new EdgeVM();
    host.evaluate(preparation);
    host.evaluate(bundle.text);
    const labels = ["small", "large"];
    expect(JSON.parse(await host.evaluate("outcome"))).toEqual({
      hasYielded: true,
      labels: [labels, labels],
    });
  });
});
