import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** A folder that lasts as long as the calling test file, and the tool run inside it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "hyperboxes-cli-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  return {
    folder,
    path,
    write(name: string, content: string | Uint8Array): string {
      writeFileSync(path(name), content);
      return path(name);
    },
    run(commandLine: string, input = "") {
      const words = commandLine.split(" ").filter((word) => word !== "");
      return spawnSync(process.execPath, [CLI, ...words], { cwd: folder, input, encoding: "utf8" });
    },
    /** Runs a shell script in which `hyperboxes` is the tool. */
    shell(script: string) {
      const env = { ...process.env, NODE: process.execPath, CLI };
      const words = ["-c", `hyperboxes() { "$NODE" "$CLI" "$@"; }; ${script}`];
      return spawnSync("sh", words, { cwd: folder, env, encoding: "utf8" });
    },
  };
}

export function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
}
