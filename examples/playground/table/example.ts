import Papa from "papaparse";
import { waveform } from "../../../bench/support/generated";

const ROWS = 8000;
const WAVES = ["split", "late", "early"];

/** Breiman's waveform problem, on which no classifier can be right more than about 86 % of the time. */
export function exampleFile(): File {
  const { X, y } = waveform(ROWS);
  const fields = [...X[0].map((_, column) => `t${column + 1}`), "wave"];
  const data = X.map((row, at) => [...row.map((value) => value.toFixed(2)), WAVES[Number(y[at])]]);
  return new File([Papa.unparse({ fields, data })], "waveform.csv");
}
