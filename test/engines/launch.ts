// Runs a module's `run(input)` in Node, Firefox or JavaScriptCore. Each prints the outcome on a line, so none needs a driver.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { findProgram } from "../../bench/browser/find-program";

const PREFIX = "outcome: ";
const LIMIT_MS = 240_000;
const FIREFOX_PREFERENCES = {
  "browser.dom.window.dump.enabled": true,
  "dom.max_script_run_time": 0,
  // The page is a local file, and Firefox's own services have no part in the test.
  "network.dns.disabled": true,
};

/** `print` is the code of a function that prints a line. `start` gives the command, and may write more files to the folder. */
export const ENGINES = {
  Node: {
    module: "./compute",
    print: "console.log",
    start: (script) => [process.execPath, script],
  },
  Firefox: {
    module: "./in-browser",
    print: "(line) => dump(line + '\\n')",
    start(script, folder) {
      const preferences = Object.entries(FIREFOX_PREFERENCES).map(
        ([name, value]) => `user_pref("${name}", ${value});`,
      );
      writeFileSync(join(folder, "user.js"), preferences.join("\n"));
      const page = join(folder, "page.html");
      writeFileSync(
        page,
        `<!doctype html><meta charset="utf-8"><script src="${pathToFileURL(script)}"></script>`,
      );
      const firefox = findProgram("Firefox", "FIREFOX", ["firefox", "firefox-esr"]);
      return [firefox, "--headless", "--no-remote", "--profile", folder, pathToFileURL(page).href];
    },
  },
  JavaScriptCore: {
    module: "./compute",
    print: "globalThis.print",
    start: (script) => [findProgram("JavaScriptCore's shell", "JSC", ["jsc"]), script],
  },
};

function writeScript(outfile, { module, print }, input) {
  const contents = `
    import { run } from "${module}";
    const print = ${print};
    run(${JSON.stringify(input)})
      .then((result) => ({ result }), (error) => ({ error: error + "\\n" + error.stack }))
      .then((outcome) => print("${PREFIX}" + JSON.stringify(outcome)));`;
  // Without the repository's tsconfig.json, "hyperboxes" is the built package and not its source.
  buildSync({
    stdin: { contents, resolveDir: "test/engines" },
    tsconfigRaw: {},
    bundle: true,
    logLevel: "error",
    outfile,
  });
}

async function outcomeOf([program, ...words]) {
  const child = spawn(program, words, { timeout: LIMIT_MS });
  const closed = new Promise((resolve) => child.on("close", resolve));
  let printed = "";
  const keep = (text) => {
    printed += `${text}\n`;
  };
  child.on("error", keep).stderr.on("data", keep);
  try {
    for await (const line of createInterface(child.stdout)) {
      if (line.startsWith(PREFIX)) return JSON.parse(line.slice(PREFIX.length));
      keep(line);
    }
  } finally {
    child.kill();
    child.stdout.resume();
    await closed;
  }
  return { error: `${program} ended without an outcome:\n${printed}` };
}

export async function runIn(engine, input) {
  const folder = mkdtempSync(join(tmpdir(), "hyperboxes-"));
  try {
    const script = join(folder, "script.js");
    writeScript(script, engine, input);
    const { result, error } = await outcomeOf(engine.start(script, folder));
    if (error) throw new Error(error);
    return result;
  } finally {
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
}
