import { expect, test } from "vitest";
import { bundledByEsbuild, DIST, inNode, openInProject, outcomeOf, pageFor } from "./support";

/** Runs `call(app, argument)` in a tab that has loaded app/everything.ts. */
async function inChromium(call, argument) {
  const page = await openInProject(pageFor(await bundledByEsbuild("everything.js")));
  await outcomeOf(page);
  return page.evaluate(`(${call})(app, ${JSON.stringify(argument)})`);
}

test.each(Object.keys(inNode))("the %s model has Node's bytes, however it is trained", async (name) => {
  const files = await inChromium(async ({ hyperboxes, MODELS, data: { X, y }, digest }, name) => {
    const [kind, options] = MODELS[name];
    const create = () => new hyperboxes[kind](options);
    const models = [create().fit(X, y)];
    for (const workers of [0, 1, 2, 4]) models.push(await create().fitAsync(X, y, { workers }));
    return Promise.all(models.map((model) => digest(model.save())));
  }, name);
  expect(files).toEqual(Array(5).fill(inNode[name].file));
});

test.each(["blend", "boosted"])("the %s model is trained on the workers that it is given", async (name) => {
  const workers = await inChromium(async ({ hyperboxes, MODELS, data: { X, y }, watch }, name) => {
    const [kind, options] = MODELS[name];
    return (await watch(() => new hyperboxes[kind](options).fitAsync(X, y, { workers: 2 }))).workers;
  }, name);
  expect(workers).toBe(2);
});

test.each(Object.keys(inNode))("Node's %s model gives Node's labels", async (name) => {
  const found = await inChromium(
    async ({ hyperboxes, predictOnly, data, digest, fetchBytes, manyRows, watch }, { name, workerUrl }) => {
      const bytes = await fetchBytes(`/${name}.hbx`);
      const rows = manyRows(data, hyperboxes.load(bytes));
      const calls = [
        () => hyperboxes.load(bytes).predict(rows),
        () => hyperboxes.load(bytes).predictAsync(rows, { workers: 2 }),
        () => predictOnly.load(bytes).predictAsync(rows, { workers: 2 }),
        () => predictOnly.load(bytes).predictAsync(rows, { workers: 2, workerUrl }),
      ];
      const found = [];
      for (const call of calls) {
        const { result, workers } = await watch(call);
        found.push([await digest(result), workers]);
      }
      return found;
    },
    { name, workerUrl: `${DIST}/worker.js` },
  );
  expect(found).toEqual([0, 2, 0, 2].map((workers) => [inNode[name].labels, workers]));
});

test("cross-validation on workers equals the synchronous one", async () => {
  const { expected, result, workers } = await inChromium(async ({ hyperboxes, data: { X, y }, watch }) => {
    const estimator = new hyperboxes.RandomHyperboxes({ estimators: 5 });
    const watched = await watch(() =>
      hyperboxes.crossValidateAsync(estimator, X, y, { folds: 3, workers: 2 }),
    );
    return { ...watched, expected: hyperboxes.crossValidate(estimator, X, y, { folds: 3 }) };
  });
  expect([result, workers]).toEqual([expected, 2]);
});

test.each([0, 2])("an abort with %i workers rejects, and leaves the model as it was", async (workers) => {
  const found = await inChromium(async ({ hyperboxes, data, digest, fetchBytes, manyRows }, workers) => {
    const model = hyperboxes.load(await fetchBytes("/default.hbx"));
    const abortedMidway = (call) => {
      const controller = new AbortController();
      const onProgress = (share) => share > 0.2 && controller.abort();
      return call({ workers, signal: controller.signal, onProgress }).then(
        () => "finished",
        ({ name }) => name,
      );
    };
    return [
      await abortedMidway((options) => model.fitAsync(data.X, data.y.toReversed(), options)),
      await abortedMidway((options) => model.predictAsync(manyRows(data), options)),
      await digest(model.save()),
      await digest(await model.predictAsync(manyRows(data), { workers })),
    ];
  }, workers);
  expect(found).toEqual(["AbortError", "AbortError", inNode.default.file, inNode.default.labels]);
});

test("500 live models work in one tab", async () => {
  const { backends, answers, expected } = await inChromium(({ hyperboxes, data: { X, y, unseen } }) => {
    const train = (backend) =>
      Array.from({ length: 500 }, (_, from) =>
        new hyperboxes.IolGfmm({ backend }).fit(X.slice(from, from + 100), y.slice(from, from + 100)),
      );
    const answersOf = (models) => models.map((model) => model.predict(unseen.slice(0, 100)).join(""));
    const models = train("auto");
    return {
      backends: models.map(({ backend }) => backend),
      answers: answersOf(models),
      expected: answersOf(train("js")),
    };
  });
  expect(backends).toEqual(Array(500).fill("wasm"));
  expect(answers).toEqual(expected);
  expect(new Set(answers).size).toBeGreaterThan(250);
});
