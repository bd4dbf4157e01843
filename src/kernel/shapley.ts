// This kernel stands apart from `Kernel`, so that `hyperboxes/predict` is bundled without it.

import type { StepRows } from "./contract/boosting";
import type { Kernel } from "./contract/prediction";
import type { ShapleyRounds } from "./contract/shapley";
import { jsShapleyValues } from "./js/shapley";
import { WasmKernel } from "./wasm/kernel";
import { wasmShapleyValues } from "./wasm/shapley";

/** Summed over the rounds, row by row and player by player. */
export function shapleyValues(kernel: Kernel, rounds: ShapleyRounds, rows: StepRows): Float64Array {
  return kernel instanceof WasmKernel
    ? wasmShapleyValues(kernel.workspace, rounds, rows)
    : jsShapleyValues(rounds, rows);
}
