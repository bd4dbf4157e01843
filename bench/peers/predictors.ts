// Times saved models' predictions. Node and the browser's page both run this.

import { type Backend, load } from "hyperboxes";
import { mediansInTurns, timed } from "../support/stopwatch";

const ROUNDS = 21;
const SINGLE_ROWS = 500;

export interface Matrix {
  readonly data: Float32Array;
  readonly rows: number;
  readonly columns: number;
}

export interface Predictor {
  predict(X: Matrix): ArrayLike<unknown> | Promise<ArrayLike<unknown>>;
  predictEach(rows: Float32Array[]): unknown;
}

export interface Onnx {
  env: { wasm: { numThreads: number } };
  InferenceSession: {
    create(bytes: Uint8Array): Promise<{
      run(feeds: { X: unknown }, outputs: string[]): Promise<{ label: { data: BigInt64Array } }>;
    }>;
  };
  Tensor: new (type: string, data: Float32Array, shape: number[]) => unknown;
}

/** The first `rows` rows, starting again from the top if there are too few. */
export function resized({ data, columns }: Matrix, rows: number): Matrix {
  return { data: new Float32Array(rows * columns).map((_, cell) => data[cell % data.length]), rows, columns };
}

export function openHyperboxes(bytes: Uint8Array, backend: Backend): Predictor {
  const model = load(bytes, { backend });
  return {
    predict: (X) => model.predict(X),
    predictEach: (rows) => rows.map((row) => model.predictOne(row)),
  };
}

export async function openOnnx(
  bytes: Uint8Array,
  { env, InferenceSession, Tensor }: Onnx,
): Promise<Predictor> {
  env.wasm.numThreads = 1;
  const forest = await InferenceSession.create(bytes);
  const predict = async ({ data, rows, columns }: Matrix) =>
    (await forest.run({ X: new Tensor("float32", data, [rows, columns]) }, ["label"])).label.data;
  const predictEach = async (rows: Float32Array[]) => {
    for (const data of rows) await predict({ data, rows: 1, columns: data.length });
  };
  return { predict, predictEach };
}

/** Opens a model and times its first answer, and then its first batch, which pays for any index that is built. */
export async function timeCold(open: () => Predictor | Promise<Predictor>, batch: Matrix) {
  const opening = await timed(async () => {
    const opened = await open();
    await opened.predict(resized(batch, 1));
    return opened;
  });
  const first = await timed(() => opening.result.predict(batch));
  return {
    predictor: opening.result,
    labels: Array.from(first.result, Number),
    figures: { firstAnswerMs: opening.ms, firstBatchMicroseconds: (1e3 * first.ms) / batch.rows },
  };
}

export async function timeWarm(entrants: readonly { predictor: Predictor; batch: Matrix }[]) {
  const singles = entrants.map(({ batch: { data, rows, columns } }) =>
    Array.from({ length: Math.min(rows, SINGLE_ROWS) }, (_, row) =>
      data.slice(row * columns, (row + 1) * columns),
    ),
  );
  const batchMs = await mediansInTurns(
    entrants.map(
      ({ predictor, batch }) =>
        () =>
          predictor.predict(batch),
    ),
    ROUNDS,
  );
  const singlesMs = await mediansInTurns(
    entrants.map(
      ({ predictor }, at) =>
        () =>
          predictor.predictEach(singles[at]),
    ),
    ROUNDS,
  );
  return entrants.map(({ batch }, at) => ({
    rowMicroseconds: (1e3 * batchMs[at]) / batch.rows,
    oneRowMicroseconds: (1e3 * singlesMs[at]) / singles[at].length,
  }));
}
