// The exports that only training needs. scripts/embed-wasm.ts leaves them out of the binary for `hyperboxes/predict`.

export {
  drawRows,
  fillHistogram,
  partitionRows,
  scanHistogram,
  sketchRows,
  subtractHistogram,
} from "./boost/cuts";
export { differentiate } from "./boost/gradients";
export { addToLogits, placeRows, sumByBox } from "./boost/rounds";
export { dotTerms } from "./boost/terms";
export { usesOf } from "./core/counters";
export { closeCover, coverRows, openCover } from "./select/cover";
export { perceptronEpoch } from "./select/epoch";
export { firstContaining, foundBoxes, rivalsMeeting } from "./train/containment";
export {
  dropBox,
  editedBounds,
  growBox,
  newBox,
  openEditor,
  readBox,
  relabelBox,
  writeBox,
} from "./train/editor";
export { bestPartner, foundDistance, nearestGrowable } from "./train/expansion";
export { matrixTimesVector, vectorTimesMatrix } from "./train/matvec";
export { nearestBySum } from "./train/simpson";
