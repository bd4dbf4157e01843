// The exports that only contributions need. scripts/embed-wasm.ts leaves them out of the binary for `hyperboxes/predict`.

export { shapleyValues } from "./explain/shapley";
