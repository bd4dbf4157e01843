// Times whole commands, Node's start included, on CSV files.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { ESTIMATORS } from "../../src/cli/estimators";
import { secondsOnce } from "../support/timing";
import type { Case, Times } from "./methods";
import { CROSS_VALIDATED_ROWS, SHAPES, tablesOf } from "./tables";

export function timeCommands({ estimator, table }: Case, folder: string, timeout: number): Times {
  const [training, queries] = Object.entries(tablesOf(SHAPES[table])).map(([name, { X, y, names }]) => {
    const path = join(folder, `${name}.csv`);
    const data = X.map((row, at) => [
      ...row.map((cell) => (typeof cell === "number" ? cell.toFixed(4) : cell)),
      `class ${y[at]}`,
    ]);
    writeFileSync(path, Papa.unparse({ fields: [...names, "label"], data }));
    return path;
  });
  const file = join(folder, "model.hbx");
  const learning = ["--target", "label", "--model", estimator];
  const model = ESTIMATORS[estimator]({});
  const commands = {
    train: [training, ...learning, "--out", file],
    predict: [file, queries],
    explain: "explain" in model && [file, queries, "--rows", "1"],
    update: "partialFit" in model && [file, queries],
    evaluate: SHAPES[table].rows === CROSS_VALIDATED_ROWS && [training, ...learning, "--folds", "2"],
  };
  const run = (words: string[]) =>
    execFileSync(process.execPath, ["dist/cli.js", ...words], {
      timeout,
      stdio: ["ignore", "ignore", "pipe"],
    });
  return Object.fromEntries(
    Object.entries(commands).map(([name, words]) => [
      name,
      words ? 1e3 * secondsOnce(() => run([name, ...words])) : undefined,
    ]),
  );
}
