/** Input past these is refused at once. docs/inputs.md lists them. */
export const MAX_CLASSES = 2000;
export const MAX_COLUMNS = 2_000_000;
export const MAX_TRAINING_CELLS = 2 ** 30;
export const MAX_ESTIMATORS = 10_000;
export const MIN_GAMMA = 1e-6;
export const MAX_GAMMA = 1e6;
/** Scaled values are cut to this size, so that no gap times γ overflows a float32. */
export const MAX_COORDINATE = 1e30;
export const MAX_RULES = 100;
export const MAX_WORKERS = 64;
