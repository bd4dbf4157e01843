// A user's Jest suite. scripts/check-package.ts runs it on the installed package, in both of Jest's environments.

const hyperboxes = require("hyperboxes");
const predictOnly = require("hyperboxes/predict");

const X = Array.from({ length: 3000 }, (_, row) => ({
  size: row % 37,
  weight: (row * 7) % 101,
  town: ["Tromsø", "東京", "🌍"][row % 3],
}));
const y = X.map(({ size, weight }) => (size + weight / 5 < 28 ? "små" : "大"));
const asked = X.slice(0, 200);

/** Workers that have answered so far. */
const answering = new Set();
const countAnswers = (worker) => worker.on("message", ({ kind }) => kind === "done" && answering.add(worker));
const { Worker } = require("node:worker_threads");
const { on } = Worker.prototype;
Worker.prototype.on = function (event, listener) {
  if (event === "error") countAnswers(this);
  return on.call(this, event, listener);
};

test.each([
  ["RandomHyperboxes", {}],
  ["RandomHyperboxes", { preset: "paper" }],
  ["HyperboxBagging", { level: "model", estimators: 30 }],
  ["FhDes", {}],
])("%s %j trains on workers, predicts, saves and loads", async (kind, options) => {
  const expected = new hyperboxes[kind](options).fit(X, y);
  answering.clear();
  const model = await new hyperboxes[kind](options).fitAsync(X, y, { workers: 2 });
  expect(answering.size).toBeGreaterThan(0);
  expect(model.backend).toBe("wasm");
  expect(model.predictProba(asked)).toEqual(expected.predictProba(asked));
  expect(await model.predictAsync(X, { workers: 2 })).toEqual(expected.predict(X));
  expect(Buffer.compare(Buffer.from(model.save()), Buffer.from(expected.save()))).toBe(0);
  for (const { load } of [hyperboxes, predictOnly])
    expect(load(model.save()).predict(asked)).toEqual(expected.predict(asked));
});

test("workerUrl may be a URL of either realm", async () => {
  const fromNode = require("node:url").pathToFileURL(require.resolve("hyperboxes/worker.js"));
  for (const workerUrl of [fromNode, new URL(fromNode.href)]) {
    const model = await new hyperboxes.RandomHyperboxes().fitAsync(X, y, { workers: 1, workerUrl });
    expect(model.predictOne(X[0])).toBe(y[0]);
  }
});
