import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";

afterEach(() => vi.unstubAllGlobals());

const refusing = {
  Module: class {
    constructor() {
      throw new WebAssembly.CompileError("refused");
    }
  },
};

test.each([
  ["cannot be compiled", refusing],
  ["does not exist", undefined],
])(
  "where WebAssembly %s, auto chooses pure TypeScript and wasm says why it cannot run",
  async (_, standIn) => {
    vi.resetModules();
    const { IolGfmm } = await import("../../src/index");
    vi.stubGlobal("WebAssembly", standIn && { ...standIn, CompileError: Error });
    const model = new IolGfmm().fit([[0], [1]], ["a", "b"]);
    expect([model.backend, model.predictOne([0.8])]).toEqual(["js", "b"]);
    expect(() => new IolGfmm({ backend: "wasm" }).fit([[0]], ["a"])).toThrow(
      "WebAssembly SIMD cannot be used here",
    );
  },
);

/** Compiles as an engine would whose f32x4.sub adds. */
class Miscompiled extends WebAssembly.Module {
  constructor(bytes) {
    const code = Buffer.from(bytes).toString("latin1").replaceAll("\xfd\xe5\x01", "\xfd\xe4\x01");
    super(Buffer.from(code, "latin1"));
  }
}

test.each(["index", "predict"])("where SIMD computes wrongly, src/%s does not use it", async (entry) => {
  vi.resetModules();
  const { IolGfmm } = await import("../../src/index");
  const file = new IolGfmm({ backend: "js" }).fit([[0], [1]], ["a", "b"]).save();
  const { load, useWasmModule } = await import(`../../src/${entry}.ts`);
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { Module: { value: Miscompiled } }));
  expect(() => useWasmModule(new Miscompiled(readFileSync("build/kernels.wasm")))).toThrow("a wrong answer");
  const model = load(file);
  expect([model.backend, model.predict([[0.2], [0.8]])]).toEqual(["js", ["a", "b"]]);
  expect(() => load(file, { backend: "wasm" }).predict([[0]])).toThrow("a wrong answer");
});
