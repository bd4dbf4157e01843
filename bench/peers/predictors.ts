// Times saved models' predictions. Node and the browser's page both run this.

import { type Backend, type Cell, load } from "hyperboxes";
import { mediansInTurns, timed } from "../support/stopwatch";

const ROUNDS = 21;
const SINGLE_ROWS = 500;

export interface Matrix {
  readonly data: Float32Array;
  readonly rows: number;
  readonly columns: number;
}

/** Where there are records, our models take those and give probabilities. Otherwise they give labels. */
export interface Batch {
  readonly flat: Matrix;
  readonly records: Record<string, Cell>[] | null;
}

export interface Predictor {
  predict(batch: Batch): unknown;
  predictEach(rows: readonly Batch[]): unknown;
  labels(batch: Batch): ArrayLike<unknown> | Promise<ArrayLike<unknown>>;
  probabilities(batch: Batch): number[][] | Promise<number[][]>;
}

export interface Onnx {
  env: { wasm: { numThreads: number } };
  InferenceSession: {
    create(bytes: Uint8Array): Promise<{
      run(
        feeds: { X: unknown },
        outputs: string[],
      ): Promise<{ label: { data: BigInt64Array }; probabilities: { data: Float32Array } }>;
    }>;
  };
  Tensor: new (type: string, data: Float32Array, shape: number[]) => unknown;
}

/** The first `rows` rows, starting again from the top if there are too few. */
export function resized({ data, columns }: Matrix, rows: number): Matrix {
  return { data: new Float32Array(rows * columns).map((_, cell) => data[cell % data.length]), rows, columns };
}

export function nested({ data, rows, columns }: Matrix): number[][] {
  return Array.from({ length: rows }, (_, row) =>
    Array.from(data.subarray(row * columns, (row + 1) * columns)),
  );
}

export function rowsOf(
  { flat: { data, rows, columns }, records }: Batch,
  start: number,
  count: number,
): Batch {
  const end = Math.min(rows, start + count);
  return {
    flat: { data: data.slice(start * columns, end * columns), rows: end - start, columns },
    records: records?.slice(start, end) ?? null,
  };
}

export function openHyperboxes(bytes: Uint8Array, backend: Backend): Predictor {
  const model = load(bytes, { backend });
  return {
    predict: ({ flat, records }) => (records ? model.predictProba(records) : model.predict(flat)),
    predictEach: (rows) =>
      rows.map(({ flat, records }) => (records ? model.predictProba(records) : model.predictOne(flat.data))),
    labels: ({ flat, records }) => model.predict(records ?? flat),
    probabilities: ({ flat, records }) => model.predictProba(records ?? flat),
  };
}

export async function openOnnx(
  bytes: Uint8Array,
  { env, InferenceSession, Tensor }: Onnx,
): Promise<Predictor> {
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(bytes);
  const predict = ({ flat: { data, rows, columns }, records }: Batch) =>
    session.run(
      { X: new Tensor("float32", data, [rows, columns]) },
      records ? ["label", "probabilities"] : ["label"],
    );
  return {
    predict,
    async predictEach(rows) {
      for (const row of rows) await predict(row);
    },
    labels: async (batch) => (await predict(batch)).label.data,
    async probabilities(batch) {
      const { data } = (await predict(batch)).probabilities;
      return nested({ data, rows: batch.flat.rows, columns: data.length / batch.flat.rows });
    },
  };
}

/** Opens a model and times its first answer, and then its first batch, which pays for any index that is built. */
export async function timeCold(open: () => Predictor | Promise<Predictor>, batch: Batch) {
  const firstRow = rowsOf(batch, 0, 1);
  const { result: predictor, ms: firstAnswerMs } = await timed(async () => {
    const opened = await open();
    await opened.predict(firstRow);
    return opened;
  });
  const { ms } = await timed(() => predictor.predict(batch));
  const { rows } = batch.flat;
  const figures = {
    firstAnswerMs,
    firstBatchMicroseconds: (1e3 * ms) / rows,
    fromBytesMicroseconds: (1e3 * (firstAnswerMs + ms)) / rows,
  };
  return { predictor, figures };
}

export async function timeWarm(entrants: readonly { predictor: Predictor; batch: Batch }[]) {
  const singles = entrants.map(({ batch }) =>
    Array.from({ length: Math.min(batch.flat.rows, SINGLE_ROWS) }, (_, row) => rowsOf(batch, row, 1)),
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
    rowMicroseconds: (1e3 * batchMs[at]) / batch.flat.rows,
    oneRowMicroseconds: (1e3 * singlesMs[at]) / singles[at].length,
  }));
}
