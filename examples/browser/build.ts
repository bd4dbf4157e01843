// npx tsx examples/browser/build.ts [FOLDER]: trains a model on generated orders, and makes a site that predicts with it.

import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { HyperboxClassifier } from "hyperboxes";

const [site = "build/site"] = process.argv.slice(2);
const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

const orders = Array.from({ length: 2000 }, (_, row) => {
  const [distance, carrier] = [(row * 37) % 900, row % 7 < 3 ? "post" : "courier"];
  const days = distance / (carrier === "post" ? 100 : 250) + (row % 11) / 10;
  return { distance, carrier, arrival: days > 3.5 ? "late" : "on time" };
});
const bytes = new HyperboxClassifier({ maxBoxes: 2000 }).fit(orders, "arrival").save();

await build({ entryPoints: [here("page.ts")], outdir: site, bundle: true, minify: true, format: "esm" });
copyFileSync(here("index.html"), join(site, "index.html"));
writeFileSync(join(site, "model.hbx"), bytes);
console.log(`The model has ${bytes.length} bytes. To see the page: npx vite preview --outDir ${site}`);
