import { readFileSync, writeFileSync } from "node:fs";

const base64 = readFileSync("build/kernels.wasm", "base64");
writeFileSync("src/kernel/wasm/binary.generated.ts", `export const binary: string = "${base64}";\n`);
