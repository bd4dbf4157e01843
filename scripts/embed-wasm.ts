// Finishes the binary that asc wrote and embeds it in the source, whole and without the training kernels.

import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "assemblyscript/binaryen";

const WASM_PATH = "build/kernels.wasm";

// asc never inlines a function with a loop, and V8 in Node 20 inlines nothing. The 16-lane tests
// are short loops called from hot ones, where a call costs as much as the test.
const kernels = binaryen.readBinary(readFileSync(WASM_PATH));
const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
kernels.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals);
binaryen.setOptimizeLevel(3);
binaryen.setShrinkLevel(0);
binaryen.setAllowInliningFunctionsWithLoops(true);
binaryen.setFlexibleInlineMaxSize(260);
kernels.optimize();
if (!kernels.validate()) throw new Error(`${WASM_PATH} is not valid after inlining`);

// Hexadecimal keeps the bytes aligned, so it compresses a fifth better than base64.
function embed(name: string): void {
  const digits = Buffer.from(kernels.emitBinary()).toString("hex");
  writeFileSync(`src/kernel/wasm/${name}.generated.ts`, `export const binary: string = "${digits}";\n`);
}

writeFileSync(WASM_PATH, kernels.emitBinary());
embed("binary");

for (const [, names] of readFileSync("assembly/training.ts", "utf8").matchAll(/export \{([^}]*)\}/g)) {
  for (const name of names.match(/\w+/g) ?? []) kernels.removeExport(name);
}
kernels.runPasses(["remove-unused-module-elements"]);
embed("predicting");
