export const BACKENDS = ["wasm", "js"];

/** The boxes of each member, as the kernels hold them. */
export function boxesOf(model) {
  return model.fitted.scorer.members;
}
