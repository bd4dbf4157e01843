import { readFileSync, writeFileSync } from "node:fs";
import { BoostedHyperboxes, FhDes, HyperboxClassifier, OnlineGfmm, RandomHyperboxes } from "hyperboxes";
import { digest, MODELS, manyRows } from "./models.js";

const KINDS = { BoostedHyperboxes, FhDes, HyperboxClassifier, OnlineGfmm, RandomHyperboxes };
const data = JSON.parse(readFileSync("data.json", "utf8"));
const results = {};
for (const [name, [kind, options]] of Object.entries(MODELS)) {
  const model = new KINDS[kind](options).fit(data.X, data.y);
  writeFileSync(`${name}.hbx`, model.save());
  results[name] = {
    file: await digest(model.save()),
    labels: await digest(model.predict(manyRows(data, model))),
  };
}
writeFileSync("in-node.json", JSON.stringify(results));
