// Installs the package as users do, from its tarball and from a git URL, and runs the README's
// example and the commands. The git install sees committed files only.

import { strict as assert } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

function run(folder: string, command: string, ...words: string[]): string {
  return execFileSync(command, words, {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function checkInstall(folder: string, source: string): void {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--silent", source);

  const example = /```js\n(.*?)```/s.exec(readFileSync("README.md", "utf8"))?.[1] ?? "";
  const expected = /console\.log.*\/\/ (.*)/.exec(example)?.[1];
  writeFileSync(join(folder, "example.mjs"), example);
  writeFileSync(
    join(folder, "example.cjs"),
    example.replace(/import (.*) from (.*);/, "const $1 = require($2);"),
  );
  for (const file of ["example.mjs", "example.cjs"]) assert.equal(run(folder, "node", file).trim(), expected);

  writeFileSync(join(folder, "train.csv"), "x,kind\n0.1,low\n0.2,low\n0.8,high\n0.9,high\n");
  writeFileSync(join(folder, "new.csv"), "x\n0.15\n0.85\n");
  const hyperboxes = (...words: string[]) =>
    run(folder, join(folder, "node_modules/.bin/hyperboxes"), ...words);
  hyperboxes("train", "train.csv", "--target", "kind", "--out", "model.hbx");
  assert.equal(hyperboxes("predict", "model.hbx", "new.csv"), "prediction\nlow\nhigh\n");
  console.log(`Installed and ran: ${source}`);
}

const scratch = mkdtempSync(join(tmpdir(), "hyperboxes-"));
try {
  run(".", "npm", "pack", "--silent", "--pack-destination", scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  execFileSync("publint", ["--strict", tarball], { stdio: "inherit" });
  execFileSync("attw", [tarball, "--entrypoints", ".", "./predict"], { stdio: "inherit" });
  checkInstall(join(scratch, "from-tarball"), tarball);
  checkInstall(join(scratch, "from-git"), `git+${pathToFileURL(".").href}`);
} finally {
  rmSync(scratch, { recursive: true });
}
