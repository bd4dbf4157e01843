import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";

/** A plain script that puts the module's exports in the global `bench`. */
export function scriptOf(entry: string): string {
  return buildSync({ entryPoints: [entry], bundle: true, write: false, globalName: "bench" }).outputFiles[0]
    .text;
}

/** Calls one of a script's functions in a fresh Node, which carries no TypeScript loader and no earlier work. */
export function callInNode<Result>(script: string, name: string, given: unknown, timeout?: number): Result {
  const call = `bench.${name}(${JSON.stringify(given)})`;
  const input = `${script}; Promise.resolve(${call}).then(JSON.stringify).then(console.log)`;
  return JSON.parse(execFileSync(process.execPath, { input, encoding: "utf8", stdio: "pipe", timeout }));
}
