import { selectorOf } from "./backend";
import { binary } from "./wasm/binary.generated";

/** With all the kernels, those for training included. */
export const selectKernel = /* @__PURE__ */ selectorOf(binary);
