// Plugins for esbuild, which makes the library, the command line and the worker.

import { readFileSync, writeFileSync } from "node:fs";
import type { Plugin } from "esbuild";

const POLYFILL = /^Object\.hasOwn = .*?^};$/ms;
const DECODER = /^const utf16 = (new TextDecoder\(.*?\));/m;

/**
 * When it is evaluated, the AssemblyScript loader assigns `Object.hasOwn` and makes a TextDecoder. The first
 * throws where the intrinsics are frozen, and ES2022 has it anyway. The second throws under jsdom, so it is put off.
 */
export const loaderWithoutEffects: Plugin = {
  name: "loader-without-effects",
  setup(bundler) {
    bundler.onLoad({ filter: /@assemblyscript[\\/]loader[\\/]index\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (!POLYFILL.test(source) || !DECODER.test(source))
        throw new Error(`${path} has changed; see what it now does when it is evaluated`);
      const deferred = "const utf16 = { decode: (units) => $1.decode(units) };";
      return { contents: source.replace(POLYFILL, "").replace(DECODER, deferred) };
    });
  },
};

/** Writes the folders of the packages that left code in the bundle to `path`, one a line. */
export function listPackages(path: string): Plugin {
  return {
    name: "list-packages",
    setup(bundler) {
      bundler.initialOptions.metafile = true;
      bundler.onEnd(({ metafile }) => {
        const folders = Object.values(metafile?.outputs ?? {})
          .flatMap(({ inputs }) => Object.entries(inputs))
          .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
          .flatMap(([file]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
        writeFileSync(path, [...new Set(folders)].join("\n"));
      });
    },
  };
}
