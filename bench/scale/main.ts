// npm run bench -- scale: a million rows, and the paper's widest shapes. Each case runs in a process of its own,
// so that its peak memory is its own.

import { callInNode, scriptOf } from "../support/isolated";
import { machine, printTable, rounded } from "../support/report";
import { CASES, type measure } from "./cases";

const script = scriptOf("bench/scale/cases.ts");
const rows = CASES.map((given) => {
  const [name, trainingRows, , columns] = given;
  const { figures, accuracy } = callInNode<Awaited<ReturnType<typeof measure>>>(script, "measure", given);
  return [`${name}, ${trainingRows} × ${columns}`, ...figures.map(rounded), (100 * accuracy).toFixed(2)];
});
console.log(machine());
printTable(["", "fit, s", "predict, s", "float32 input, MB", "peak of the process, MB", "accuracy"], rows);
