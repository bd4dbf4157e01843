// Installs the package as users do, and runs the README's example, the commands and a Jest suite on it.
// Given versions of npm, as in `npm run test:package -- 10 12`, it also follows the README's install commands
// with each. Those start from a clone, so they see committed files only.

import { strict as assert } from "node:assert";
import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const MOST_PACKAGES = 3;
const MOST_MEGABYTES = 7.5;

const readme = readFileSync("README.md", "utf8");

function run(folder: string, command: string, ...words: string[]): string {
  return execFileSync(command, words, {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function newProject(folder: string): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}");
  return folder;
}

function asCommonJs(code: string): string {
  return code.replace(/import (.*) from (.*);/g, "const $1 = require($2);");
}

function checkExample(project: string): void {
  const example = /```js\n(.*?)```/s.exec(readme)?.[1] ?? "";
  const expected = /console\.log.*\/\/ (.*)/.exec(example)?.[1];
  writeFileSync(join(project, "example.mjs"), example);
  writeFileSync(join(project, "example.cjs"), asCommonJs(example));
  for (const file of ["example.mjs", "example.cjs"])
    assert.equal(run(project, "node", file).trim(), expected);
}

function checkReader(project: string): void {
  const program = `const table = parseCsv("x;kind\\n1,5;low\\n9,5;high\\n", { target: "kind" });
    const model = new IolGfmm().fit(table.X, table.y, table.fitOptions);
    console.log(model.predict(parseCsv("x\\n9,500\\n", { model }).X)[0]);`;
  const imports = 'import { IolGfmm } from "hyperboxes";\nimport { parseCsv } from "hyperboxes/csv";\n';
  writeFileSync(join(project, "reader.mjs"), imports + program);
  writeFileSync(join(project, "reader.cjs"), asCommonJs(imports + program));
  for (const file of ["reader.mjs", "reader.cjs"]) assert.equal(run(project, "node", file), "high\n");
}

function checkCommands(project: string): void {
  const rows = Array.from({ length: 40 }, (_, row) => `${row / 40},${row < 20 ? "low" : "high"}\n`);
  writeFileSync(join(project, "train.csv"), `x,kind\n${rows.join("")}`);
  writeFileSync(join(project, "new.csv"), "x\n0.15\n0.85\n");
  const hyperboxes = (...words: string[]) =>
    run(project, join(project, "node_modules/.bin/hyperboxes"), ...words);
  hyperboxes("train", "train.csv", "--target", "kind", "--out", "model.hbx");
  assert.equal(hyperboxes("predict", "model.hbx", "new.csv"), "prediction\nlow\nhigh\n");
  hyperboxes("report", "train.csv", "--target", "kind", "--out", "report.html");
  assert.match(readFileSync(join(project, "report.html"), "utf8"), /<svg.*y-axis tick label/s);
  const notices = readFileSync(
    join(project, "node_modules/hyperboxes/dist/THIRD-PARTY-LICENSES.txt"),
    "utf8",
  );
  for (const name of ["@assemblyscript/loader", "@observablehq/plot", "d3-scale", "linkedom"])
    assert.ok(notices.split("\n").includes(name), `The notices lack ${name}`);
}

function checkWeight(project: string): void {
  const packages = run(project, "npm", "ls", "--all", "--parseable").trim().split("\n").length - 1;
  const folder = join(project, "node_modules");
  const files = readdirSync(folder, { recursive: true }).map((path) => statSync(join(folder, String(path))));
  const megabytes = files.reduce((total, file) => total + (file.isFile() ? file.size : 0), 0) / 1e6;
  console.log(`Installed ${packages} packages, ${megabytes.toFixed(1)} MB`);
  assert.ok(packages <= MOST_PACKAGES && megabytes <= MOST_MEGABYTES, "The install is too large");
}

/** Each installed package must accept the lowest version of each range in `engines`. */
function checkEngines(project: string): void {
  const { engines } = JSON.parse(readFileSync("package.json", "utf8"));
  for (const range of engines.node.split("||")) {
    const lowest = [...range.match(/\d+/g), 0, 0].slice(0, 3).join(".");
    const query = `:attr(engines, [node]):not(:semver(${lowest}, :attr(engines, [node])))`;
    const refusing: { name: string }[] = JSON.parse(run(project, "npm", "query", query));
    assert.equal(refusing.map(({ name }) => name).join(), "", `Packages refuse Node ${lowest}`);
  }
}

function checkJest(project: string): void {
  copyFileSync("test/package/jest.cjs", join(project, "user.test.js"));
  for (const environment of ["node", "jsdom"]) {
    const path = resolve(`node_modules/jest-environment-${environment}`);
    run(project, "jest", "--rootDir", project, "--env", path, "--testTimeout", "120000", "--no-cache");
  }
}

function followReadme(folder: string, version: string): void {
  const commands = /```sh\n(git clone .*?)```/s.exec(readme)?.[1];
  assert.ok(commands, "The README has no install commands");
  const project = newProject(join(folder, "my-project"));
  const script = commands.replace("<repository>", JSON.stringify(resolve(".")));
  run(
    folder,
    "npm",
    "exec",
    "--yes",
    "--package",
    `npm@${version}`,
    "--",
    "bash",
    "-ec",
    `npm -v | grep "^${version}"\n${script}`,
  );
  checkExample(project);
  checkCommands(project);
  console.log(`Followed the README with npm ${version}`);
}

const scratch = mkdtempSync(join(tmpdir(), "hyperboxes-"));
try {
  run(".", "npm", "pack", "--silent", "--pack-destination", scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  execFileSync("publint", ["--strict", tarball], { stdio: "inherit" });
  execFileSync("attw", [tarball, "--entrypoints", ".", "./predict", "./reasons", "./csv"], {
    stdio: "inherit",
  });
  const project = newProject(join(scratch, "from-tarball"));
  run(project, "npm", "install", "--silent", tarball);
  for (const check of [checkWeight, checkEngines, checkExample, checkReader, checkCommands, checkJest])
    check(project);
  for (const version of process.argv.slice(2)) followReadme(join(scratch, `npm-${version}`), version);
} finally {
  rmSync(scratch, { recursive: true });
}
