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
    const { IolGfmm } = await import("../src/index");
    vi.stubGlobal("WebAssembly", standIn && { ...standIn, CompileError: Error });
    const model = new IolGfmm().fit([[0], [1]], ["a", "b"]);
    expect([model.backend, model.predictOne([0.8])]).toEqual(["js", "b"]);
    expect(() => new IolGfmm({ backend: "wasm" }).fit([[0]], ["a"])).toThrow(
      "WebAssembly SIMD cannot be compiled here",
    );
  },
);
