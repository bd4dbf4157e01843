// Adds the files that tsup does not make: the worker, the raw kernels, and the licences of the bundled libraries.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { BUNDLED } from "../tsup.config";

for (const file of ["worker.js", "kernels.wasm"]) copyFileSync(`build/${file}`, `dist/${file}`);

const notices = BUNDLED.map((name) => {
  // The loader is published from the AssemblyScript repository, and shares its licence file.
  const folder = `node_modules/${name === "@assemblyscript/loader" ? "assemblyscript" : name}`;
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `${name}\n\n${readFileSync(`${folder}/${licence}`, "utf8").trim()}\n`;
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join(`\n${"-".repeat(72)}\n\n`));
