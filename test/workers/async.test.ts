import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { afterEach, describe, expect, test, vi } from "vitest";
import {
  crossValidate,
  crossValidateAsync,
  FhDes,
  IolGfmm,
  RandomHyperboxes,
  useWasmModule,
} from "../../src/index";
import { load as loadPredictor } from "../../src/predict";
import { ESTIMATORS } from "../support/estimators";
import { flatMatrix, randomTable } from "../support/tables";

const usual = randomTable(1, { rows: 500, columns: 4 });
const { X, y } = usual;
/** Enough for a single learner to be worth a worker. */
const longer = randomTable(1, { rows: 2000, columns: 4 });
const many = flatMatrix(randomTable(2, { rows: 45_000, columns: 4 }).X);
const workerUrl = new URL("../../dist/worker.js", import.meta.url);

afterEach(() => vi.restoreAllMocks());

/** Returns a function that lists the kinds of message sent to workers from now on. */
function watchMessages() {
  const spy = vi.spyOn(Worker.prototype, "postMessage");
  return () => spy.mock.calls.map(([message]) => message.kind);
}

describe.each(ESTIMATORS.filter(({ backend }) => backend === "wasm"))("$name", ({ create }) => {
  const { X, y } = create().expectedFitMs(usual.X.length, 4) < 40 ? longer : usual;
  const model = create().fit(X, y);

  test.each([0, 1, 2, 4])(
    "is byte-identical with %i workers, and reports rising progress",
    async (workers) => {
      const sent = watchMessages();
      const shares = [];
      const fitted = await create().fitAsync(X, y, { workers, onProgress: (share) => shares.push(share) });
      expect(Buffer.compare(fitted.save(), model.save())).toBe(0);
      expect(sent().includes("run")).toBe(workers > 0);
      expect([shares.at(-1), shares]).toEqual([1, [...new Set(shares)].sort((a, b) => a - b)]);
    },
  );

  test("predicts the same on workers, in slices and from hyperboxes/predict", async () => {
    const expected = model.predict(many).join();
    expect((await model.predictAsync(many, { workers: 2 })).join()).toBe(expected);
    expect(await loadPredictor(model.save()).predictProbaAsync(X)).toEqual(model.predictProba(X));
  });
});

test("the pure TypeScript backend runs on workers too", async () => {
  const create = () => new RandomHyperboxes({ preset: "paper", estimators: 10, backend: "js" });
  const fitted = await create().fitAsync(X, y, { workers: 2 });
  expect(await fitted.predictProbaAsync(X.concat(X, X, X, X, X), { workers: 2 })).toEqual(
    create()
      .fit(X, y)
      .predictProba(X.concat(X, X, X, X, X)),
  );
});

test("a model is sent to each worker once, and a small job to none", async () => {
  const model = new RandomHyperboxes().fit(X, y);
  const sent = watchMessages();
  await model.predictAsync(X, { workers: 2 });
  await new IolGfmm().fitAsync(X, y);
  expect(sent()).toEqual([]);
  for (let call = 0; call < 3; call++) await model.predictAsync(many, { workers: 2 });
  expect(sent().filter((kind) => kind === "keep")).toHaveLength(2);
});

test("a few very wide rows are learnt on a worker", async () => {
  const wide = randomTable(1, { rows: 30, columns: 8000 });
  const sent = watchMessages();
  await new IolGfmm().fitAsync(wide.X, wide.y, { workers: 1 });
  expect(sent()).toContain("run");
});

test("a large model is sent to workers only once it has been asked about enough rows", async () => {
  const large = randomTable(3, { rows: 4000, columns: 9 });
  const model = new RandomHyperboxes({ preset: "paper", theta: 0.001 }).fit(large.X, large.y);
  const sent = watchMessages();
  const expected = model.predict(large.X);
  expect(await model.predictAsync(large.X, { workers: 2 })).toEqual(expected);
  expect(sent()).toEqual([]);
  for (let call = 0; call < 2; call++)
    expect(await model.predictAsync(large.X, { workers: 2 })).toEqual(expected);
  expect(sent()).toContain("run");
});

test("candidates that run ahead of the weighing change no byte, and an abort among them does no harm", async () => {
  const large = randomTable(4, { rows: 3000, columns: 5 });
  const create = () => new RandomHyperboxes({ estimators: 10 });
  for (const limit of [0.3, 0.35, 0.65]) {
    const controller = new AbortController();
    const onProgress = (share) => share > limit && controller.abort(new Error("enough"));
    await expect(
      create().fitAsync(large.X, large.y, { workers: 2, signal: controller.signal, onProgress }),
    ).rejects.toThrow("enough");
  }
  const fitted = await create().fitAsync(large.X, large.y, { workers: 2 });
  expect(Buffer.compare(fitted.save(), create().fit(large.X, large.y).save())).toBe(0);
});

test.each([0, 2])("an abort with %i workers rejects, and leaves the model as it was", async (workers) => {
  const model = new RandomHyperboxes().fit(X.slice(0, 100), y.slice(0, 100));
  const [before, members] = [model.save(), model.members];
  const controller = new AbortController();
  const onProgress = (share) => share > 0.2 && controller.abort(new Error("enough"));
  await expect(model.fitAsync(X, y, { workers, signal: controller.signal, onProgress })).rejects.toThrow(
    "enough",
  );
  await expect(model.predictAsync(many, { workers, signal: controller.signal })).rejects.toThrow("enough");
  expect([Buffer.compare(model.save(), before), model.members]).toEqual([0, members]);
  expect((await model.fitAsync(X, y, { workers })).score(X, y)).toBeGreaterThan(0.7);
});

test("calls made together share the workers", async () => {
  const create = (seed) => new RandomHyperboxes({ seed, estimators: 10 });
  const models = await Promise.all([1, 2, 3, 4].map((seed) => create(seed).fitAsync(X, y, { workers: 2 })));
  expect(
    models.map((model, at) =>
      Buffer.compare(
        model.save(),
        create(at + 1)
          .fit(X, y)
          .save(),
      ),
    ),
  ).toEqual([0, 0, 0, 0]);
});

test("errors keep their messages and row numbers", async () => {
  const broken = { ...many, data: many.data.with(4 * 30_000 + 1, Infinity) };
  await expect(new IolGfmm().fit(X, y).predictAsync(broken, { workers: 2 })).rejects.toThrow(
    "X row 30000, column 1 is Infinity",
  );
  await expect(
    new RandomHyperboxes({ preset: "paper", gamma: [1] }).fitAsync(X, y, { workers: 2 }),
  ).rejects.toMatchObject({ name: "HyperboxesError" });
  await expect(new IolGfmm().fitAsync(X, y, { worker: 2 })).rejects.toThrow(
    'fitAsync: unknown option "worker"',
  );
  await expect(new IolGfmm().predictAsync(X)).rejects.toThrow("not fitted");
});

test("the shipped worker file serves as workerUrl", async () => {
  const model = await new RandomHyperboxes({ estimators: 10 }).fitAsync(X, y, { workers: 1, workerUrl });
  const sent = watchMessages();
  expect(await loadPredictor(model.save()).predictAsync(many, { workers: 1, workerUrl })).toEqual(
    model.predict(many),
  );
  expect(sent()).toContain("run");
});

test("a worker that dies, or never starts, rejects the call", async () => {
  const dying = join(mkdtempSync(join(tmpdir(), "hyperboxes-")), "dying.cjs");
  writeFileSync(
    dying,
    'const { parentPort } = require("worker_threads"); parentPort.postMessage({ kind: "ready" }); parentPort.on("message", () => process.exit(3));',
  );
  const model = new IolGfmm();
  await expect(model.fitAsync(longer.X, longer.y, { workerUrl: dying })).rejects.toThrow(
    "A worker stopped: exit code 3",
  );
  await expect(model.fitAsync(longer.X, longer.y, { workerUrl: `${dying}.absent.cjs` })).rejects.toThrow(
    "did not start",
  );
  expect(() => model.classes).toThrow("not fitted");
});

test.each(["index.js", "index.cjs"])("idle workers of dist/%s do not keep Node alive", (entry) => {
  const program = `
    const { RandomHyperboxes } = await import(${JSON.stringify(new URL(`../../dist/${entry}`, import.meta.url))});
    let workers = 0;
    process.on("worker", () => workers++);
    const X = Array.from({ length: 600 }, (_, row) => [row % 37, row % 11]);
    const model = await new RandomHyperboxes().fitAsync(X, X.map(([a]) => a > 18), { workers: 2 });
    console.log(model.predictOne([30, 1]), workers);`;
  expect(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], {
      encoding: "utf8",
      timeout: 30_000,
    }),
  ).toBe("true 2\n");
});

test.each([0, 2])("cross-validation with %i workers equals the synchronous one", async (workers) => {
  for (const estimator of [
    new RandomHyperboxes({ estimators: 8 }),
    new FhDes({ pool: [{ predict: (rows) => rows.map(() => 1) }] }),
  ]) {
    expect(await crossValidateAsync(estimator, X, y, { folds: 3, workers })).toEqual(
      crossValidate(estimator, X, y, { folds: 3 }),
    );
  }
});

test("a compiled module can be handed in", () => {
  useWasmModule(new WebAssembly.Module(readFileSync(new URL("../../dist/kernels.wasm", import.meta.url))));
  expect(new IolGfmm({ backend: "wasm" }).fit(X, y).score(X, y)).toBe(1);
  expect(() => useWasmModule(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)))).toThrow(
    "expected the compiled kernels.wasm",
  );
});
