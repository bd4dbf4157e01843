// Adds the files that tsup does not make: the worker, the raw kernels, and the licences of the bundled libraries.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { PACKAGE_LISTS } from "../tsup.config";

for (const file of ["worker.js", "kernels.wasm"]) copyFileSync(`build/${file}`, `dist/${file}`);

function noticeOf(folder: string): string {
  const { name } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  // The loader is published from the AssemblyScript repository, and shares its licence file.
  const home = name === "@assemblyscript/loader" ? "node_modules/assemblyscript" : folder;
  const file = readdirSync(home).find((file) => /^licen[cs]e/i.test(file));
  if (!file) throw new Error(`${name} is bundled, but has no licence file`);
  return `${name}\n\n${readFileSync(`${home}/${file}`, "utf8").trim()}\n`;
}

const folders = Object.values(PACKAGE_LISTS).flatMap((path) => readFileSync(path, "utf8").split("\n"));
const notices = new Set(folders.sort().map(noticeOf));
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", [...notices].join(`\n${"-".repeat(72)}\n\n`));
