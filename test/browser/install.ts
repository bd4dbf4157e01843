// Makes a user's project: the packed tarball installed, the pages of app/, and what Node makes of their data.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { waveform } from "../../bench/support/generated";

export default function install({ provide }) {
  const project = realpathSync(mkdtempSync(join(tmpdir(), "hyperboxes-")));
  const run = (cwd, command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8" });
  run(".", "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", project);
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--silent", "--prefer-offline", "--no-audit", `./${tarball}`);

  buildSync({ entryPoints: ["test/browser/app/*.ts"], outdir: project, format: "esm" });
  writeFileSync(
    join(project, "data.json"),
    JSON.stringify({ ...waveform(1500), unseen: waveform(300, 2).X }),
  );
  run(project, process.execPath, "in-node.js");
  provide("project", project);
  provide("inNode", JSON.parse(readFileSync(join(project, "in-node.json"), "utf8")));
  return () => rmSync(project, { recursive: true });
}
