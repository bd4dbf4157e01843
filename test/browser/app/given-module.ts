import { useWasmModule } from "hyperboxes";
import { trainAndPredict } from "./train-and-predict.js";

async function run() {
  const module = await WebAssembly.compileStreaming(fetch("/node_modules/hyperboxes/dist/kernels.wasm"));
  // Stands for a host that runs compiled modules but compiles none.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct() {
      throw new WebAssembly.CompileError("Compiling is forbidden here");
    },
  });
  if (location.search === "?given") useWasmModule(module);
  return trainAndPredict();
}

globalThis.outcome = run();
