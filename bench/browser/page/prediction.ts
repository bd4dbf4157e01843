// Times one contender on one set's held-out rows.

import { type Backend, load } from "hyperboxes";
import { medianMs, timed } from "../stopwatch";
import { fetchBytes, fetchPart, type Part, resized } from "./data";

const SINGLE_ROWS = 500;
/** Pure TypeScript takes milliseconds a row. */
const TYPESCRIPT_ROWS = 100;

export interface Entry {
  readonly set: string;
  readonly modelPath: string;
  readonly engine: Backend | "onnx";
  readonly onnxPath: string;
}

interface Contender {
  predict(X: Part["X"]): ArrayLike<unknown> | Promise<ArrayLike<unknown>>;
  predictEach(rows: Float32Array[]): unknown;
}

function openHyperboxes(bytes: Uint8Array, backend: Backend): Contender {
  const model = load(bytes, { backend });
  return {
    predict: (X) => model.predict(X),
    predictEach: (rows) => rows.map((row) => model.predictOne(row)),
  };
}

async function openOnnx(bytes: Uint8Array, runtimePath: string): Promise<Contender> {
  const { env, InferenceSession, Tensor } = await import(runtimePath);
  env.wasm.numThreads = 1;
  const forest = await InferenceSession.create(bytes);
  const predict = async ({ data, rows, columns }: Part["X"]) =>
    (await forest.run({ X: new Tensor("float32", data, [rows, columns]) }, ["label"])).label.data;
  const predictEach = async (rows: Float32Array[]) => {
    for (const data of rows) await predict({ data, rows: 1, columns: data.length });
  };
  return { predict, predictEach };
}

export async function measurePrediction({ set, modelPath, engine, onnxPath }: Entry) {
  const [{ X, y }, bytes] = await Promise.all([fetchPart(set, "test"), fetchBytes(modelPath)]);
  const { result: contender, ms: firstMs } = await timed(async () => {
    const opened = engine === "onnx" ? await openOnnx(bytes, onnxPath) : openHyperboxes(bytes, engine);
    await opened.predict(resized(X, 1));
    return opened;
  });
  const batch = engine === "js" ? resized(X, TYPESCRIPT_ROWS) : X;
  const singles = Array.from({ length: Math.min(batch.rows, SINGLE_ROWS) }, (_, row) =>
    X.data.slice(row * X.columns, (row + 1) * X.columns),
  );
  const labels = Array.from(await contender.predict(batch), Number);
  return {
    labels,
    firstMs,
    accuracy: labels.filter((label, row) => label === y[row]).length / labels.length,
    batchMicroseconds: (1e3 * (await medianMs(() => contender.predict(batch)))) / batch.rows,
    singleMicroseconds: (1e3 * (await medianMs(() => contender.predictEach(singles)))) / singles.length,
  };
}
