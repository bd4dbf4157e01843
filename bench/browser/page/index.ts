export { measureCold, measureWarm } from "./prediction";
export { checkInstruments, measureResponsiveness } from "./responsiveness";
