// npm run bench -- NAME [arguments]: runs one benchmark, or lists them all.

import { execSync, spawnSync } from "node:child_process";
import { BENCHMARKS } from "./catalog";

const LIST = [
  "Usage: npm run bench -- NAME [arguments]",
  "",
  ...BENCHMARKS.flatMap(({ name, usage, measures }) => [`  ${name} ${usage}`.trimEnd(), `      ${measures}`]),
  "",
  "docs/data.md describes DIR, and a SET is a name in it, such as rh/vowel. A FILE is a CSV file whose last",
  "column is the label. docs/performance.md describes PEERS and PYTHON.",
].join("\n");

const [chosen, ...given] = process.argv.slice(2);
const benchmark = BENCHMARKS.find(({ name }) => name === chosen);
if (benchmark) {
  // The build's messages go to standard error, so that standard output holds only the results.
  if (benchmark.needsBuild) execSync("npm run build", { stdio: ["ignore", process.stderr, "inherit"] });
  const { status } = spawnSync(process.execPath, [...process.execArgv, benchmark.file, ...given], {
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
} else if (chosen === undefined) {
  console.log(LIST);
} else {
  console.error(`There is no benchmark named "${chosen}".\n\n${LIST}`);
  process.exitCode = 2;
}
