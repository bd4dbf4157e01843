import { selectorOf } from "./backend";
import type { TrainingKernel } from "./contract/training";
import { jsTrainingKernel } from "./js/training";
import { binary } from "./wasm/binary.generated";
import { WasmTrainingKernel } from "./wasm/training";

/** With all the kernels, those for training included. */
export const selectKernel = /* @__PURE__ */ selectorOf<TrainingKernel>(
  binary,
  jsTrainingKernel,
  (module) => new WasmTrainingKernel(module),
);
