// Finishes the binary that asc wrote and embeds it in the source, whole and once for each smaller entry point.
// It also writes the type of its exports, from their signatures.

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

/** The functions that an entry file exports, each with its signature in TypeScript's types. */
function exportsOf(entry: string): { name: string; signature: string }[] {
  const read = (path: string) => readFileSync(`assembly/${path}.ts`, "utf8");
  const typeOf = (type: string) => (type === "void" ? type : type === "bool" ? "boolean" : "number");
  return [...read(entry).matchAll(/export \{([^}]*)\} from "(.*)"/g)].flatMap(([, names, path]) =>
    (names.match(/\w+/g) ?? []).map((name) => {
      const declared = read(path).match(`export function (${name}\\([^)]*\\): \\w+)`);
      if (!declared) throw new Error(`assembly/${path}.ts does not declare the function ${name}`);
      return { name, signature: declared[1].replace(/(?<=: )\w+/g, typeOf) };
    }),
  );
}

writeFileSync(WASM_PATH, kernels.emitBinary());
embed("binary");

for (const [leftOut, name] of [
  ["training", "reasoning"],
  ["explaining", "predicting"],
]) {
  for (const exported of exportsOf(leftOut)) kernels.removeExport(exported.name);
  kernels.runPasses(["remove-unused-module-elements"]);
  embed(name);
}

const methods = ["index", "training", "explaining"]
  .flatMap(exportsOf)
  .map(({ signature }) => `  ${signature};\n`);
writeFileSync(
  "src/kernel/wasm/exports.generated.ts",
  `export interface Exports {\n  readonly memory: WebAssembly.Memory;\n${methods.join("")}}\n`,
);
