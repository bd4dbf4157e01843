import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { load, RandomHyperboxes } from "../../src/index";
import { accuracyOf, type Figures, medianSeconds, type Problem } from "./figures";

const BATCH_RUNS = 9;
const ONE_ROW_RUNS = 1001;

interface OnnxSession {
  run(feeds: { X: unknown }): Promise<{ label: { data: BigInt64Array } }>;
  release(): Promise<void>;
}

interface Onnx {
  env: { wasm: { numThreads: number } };
  InferenceSession: { create(bytes: Uint8Array): Promise<OnnxSession> };
  Tensor: new (type: string, data: Float32Array, shape: number[]) => unknown;
}

interface Forest {
  train(X: number[][], y: number[]): void;
  predict(X: number[][]): ArrayLike<number>;
}

type Forests = { RandomForestClassifier: new (options: object) => Forest };

function peer<Module>(folder: string, name: string): Module {
  return createRequire(resolve(folder, "package.json"))(name);
}

export async function ours(preset: "default" | "paper", { train, test }: Problem): Promise<Figures> {
  const model = new RandomHyperboxes({ preset });
  const fitMs = 1e3 * (await medianSeconds(() => model.fit(train.flat, train.y), 3));
  const bytes = model.save();
  return {
    fitMs,
    rowMicroseconds:
      (1e6 * (await medianSeconds(() => model.predict(test.flat), BATCH_RUNS))) / test.y.length,
    oneRowMicroseconds:
      1e6 * (await medianSeconds((row) => model.predictOne(test.nested[row]), ONE_ROW_RUNS)),
    fileKilobytes: bytes.length / 1000,
    firstAnswerMs: 1e3 * (await medianSeconds(() => load(bytes).predictOne(test.nested[0]), 3)),
    accuracy: accuracyOf(model.predict(test.flat), test),
  };
}

/** Also leaves the forest in `folder`, as NAME.onnx. */
export function native(
  folder: string,
  python: string,
  { name, train, test }: Problem,
): Record<string, Figures> {
  for (const [kind, { flat, y }] of Object.entries({ train, test })) {
    writeFileSync(join(folder, `${name}.${kind}.x`), flat.data);
    writeFileSync(join(folder, `${name}.${kind}.y`), Int32Array.from(y));
  }
  const script = fileURLToPath(new URL("native.py", import.meta.url));
  const env = { ...process.env, OMP_NUM_THREADS: "1", PYTHONWARNINGS: "ignore" };
  return JSON.parse(
    execFileSync(python, [script, folder, name, String(train.flat.columns)], { encoding: "utf8", env }),
  );
}

export async function onnxForest(folder: string, { name, test }: Problem): Promise<Figures> {
  const onnx = peer<Onnx>(folder, "onnxruntime-web");
  onnx.env.wasm.numThreads = 1;
  // The runtime starts on its first session. That is left out of the times, as is our own start.
  await onnx.InferenceSession.create(new Uint8Array()).catch(() => {});
  const { data, rows, columns } = test.flat;
  const feeds = (first: number, count: number) => ({
    X: new onnx.Tensor("float32", data.subarray(first * columns, (first + count) * columns), [
      count,
      columns,
    ]),
  });
  const bytes = readFileSync(join(folder, `${name}.onnx`));
  const start = performance.now();
  const session = await onnx.InferenceSession.create(bytes);
  await session.run(feeds(0, 1));
  const figures = {
    firstAnswerMs: performance.now() - start,
    rowMicroseconds: (1e6 * (await medianSeconds(() => session.run(feeds(0, rows)), BATCH_RUNS))) / rows,
    oneRowMicroseconds: 1e6 * (await medianSeconds((row) => session.run(feeds(row, 1)), ONE_ROW_RUNS)),
    fileKilobytes: bytes.length / 1000,
    accuracy: accuracyOf((await session.run(feeds(0, rows))).label.data, test),
  };
  await session.release();
  return figures;
}

/** One of the two forests on npm, with 100 trees. */
export async function npmForest(folder: string, name: string, { train, test }: Problem): Promise<Figures> {
  const forest = new (peer<Forests>(folder, name).RandomForestClassifier)({ nEstimators: 100 });
  const fitMs = 1e3 * (await medianSeconds(() => forest.train(train.nested, train.y), 1));
  return {
    fitMs,
    rowMicroseconds: (1e6 * (await medianSeconds(() => forest.predict(test.nested), 3))) / test.y.length,
    oneRowMicroseconds: 1e6 * (await medianSeconds((row) => forest.predict([test.nested[row]]), 101)),
    accuracy: accuracyOf(forest.predict(test.nested), test),
  };
}
