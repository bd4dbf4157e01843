export { measurePrediction } from "./prediction";
export { checkInstruments, measureResponsiveness } from "./responsiveness";
