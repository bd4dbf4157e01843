// What every engine computes. It uses nothing beyond the language, since JavaScriptCore's shell has no web APIs.

import { BoostedHyperboxes, FhDes, HyperboxClassifier, load, RandomHyperboxes } from "hyperboxes";

export const MODELS = {
  HyperboxClassifier: (backend) => new HyperboxClassifier({ backend }),
  BoostedHyperboxes: (backend) => new BoostedHyperboxes({ backend }),
  RandomHyperboxes: (backend) => new RandomHyperboxes({ backend }),
  "RandomHyperboxes (paper)": (backend) => new RandomHyperboxes({ backend, preset: "paper" }),
  FhDes: (backend) => new FhDes({ backend, estimators: 20 }),
};

/** `train(model, X, y)` fits the model, and may give further facts to report. The answers come from the saved file. */
export async function compute(tables, backend, train = (model, X, y) => void model.fit(X, y)) {
  const results = {};
  for (const [name, create] of Object.entries(MODELS)) {
    results[name] = {};
    for (const [table, { X, y, unseen }] of Object.entries(tables)) {
      const model = create(backend);
      const facts = await train(model, X, y);
      const file = model.save();
      const opened = load(file, { backend });
      results[name][table] = {
        ...facts,
        backends: [model.backend, opened.backend],
        parts: model.parts?.map(({ name }) => name),
        file: file.join(),
        labels: opened.predict(unseen).join(),
        probabilities: opened.predictProba(unseen).join(),
      };
    }
  }
  return results;
}

export async function run(tables) {
  return { auto: await compute(tables, "auto"), js: await compute(tables, "js") };
}
