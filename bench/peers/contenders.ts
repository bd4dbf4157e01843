import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { median, mediansInTurns, timed } from "../support/stopwatch";
import { accuracyOf, type Figures, type Problem, rocAucOf } from "./figures";
import { nested, type Onnx, openOnnx, type Predictor, timeCold, timeWarm } from "./predictors";

const COLD_ROUNDS = 5;

/** A saved model that is timed in this process. */
export interface Entrant {
  readonly bytes: Uint8Array;
  open(): Predictor | Promise<Predictor>;
}

interface Forest {
  train(X: number[][], y: number[]): void;
  predict(X: number[][]): ArrayLike<number>;
}

type Forests = { RandomForestClassifier: new (options: object) => Forest };

function peer<Module>(folder: string, name: string): Module {
  return createRequire(resolve(folder, "package.json"))(name);
}

/** `finish` also leaves two models in `folder`, as NAME.forest.onnx and NAME.boosted.onnx. */
export async function native(
  folder: string,
  python: string,
  titles: readonly string[],
  { name, categorical, train, test }: Problem,
) {
  for (const [kind, { flat, y }] of Object.entries({ train, test })) {
    writeFileSync(join(folder, `${name}.${kind}.x`), flat.data);
    writeFileSync(join(folder, `${name}.${kind}.y`), Int32Array.from(y));
  }
  const script = fileURLToPath(new URL("native.py", import.meta.url));
  const env = { ...process.env, OMP_NUM_THREADS: "1", PYTHONWARNINGS: "ignore" };
  const task = {
    stem: join(folder, name),
    columns: train.flat.columns,
    categorical,
    titles,
    takesRecords: Boolean(test.records),
  };
  const child = spawn(python, [script, JSON.stringify(task)], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const reply = async () => {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${script} stopped early`);
    return JSON.parse(value);
  };
  const fitOf = (title: string) => () => {
    child.stdin.write(`${title}\n`);
    return reply();
  };
  await reply();
  return {
    fits: Object.fromEntries(titles.map((title) => [title, fitOf(title)])),
    finish(): Promise<Record<string, Figures>> {
      child.stdin.end();
      return reply();
    },
  };
}

export async function onnxModel(folder: string, kind: string, { name }: Problem): Promise<Entrant> {
  const onnx = peer<Onnx>(folder, "onnxruntime-web");
  // The runtime starts on its first session. That is left out of the times, as is our own start.
  await openOnnx(new Uint8Array(), onnx).catch(() => {});
  const bytes = readFileSync(join(folder, `${name}.${kind}.onnx`));
  return { bytes, open: () => openOnnx(bytes, onnx) };
}

export async function race(
  entrants: Record<string, Entrant>,
  { test }: Problem,
): Promise<Record<string, Figures>> {
  const opened = [];
  for (const [title, { open, bytes }] of Object.entries(entrants)) {
    const runs: Awaited<ReturnType<typeof timeCold>>[] = [];
    for (let round = 0; round < COLD_ROUNDS; round++) runs.push(await timeCold(open, test));
    const { predictor, figures } = runs[COLD_ROUNDS - 1];
    const medians = (Object.keys(figures) as (keyof typeof figures)[]).map((name) => [
      name,
      median(runs.map((run) => run.figures[name])),
    ]);
    const accuracy = accuracyOf(await predictor.labels(test), test.y);
    const rocAuc = test.records ? rocAucOf(await predictor.probabilities(test), test.y) : undefined;
    const cold = { ...Object.fromEntries(medians), fileKilobytes: bytes.length / 1000, accuracy, rocAuc };
    opened.push({ title, cold, predictor, batch: test });
  }
  const warm = await timeWarm(opened);
  return Object.fromEntries(opened.map(({ title, cold }, at) => [title, { ...cold, ...warm[at] }]));
}

/** One of the two forests on npm, with 100 trees. */
export async function npmForest(folder: string, name: string, { train, test }: Problem): Promise<Figures> {
  const forest = new (peer<Forests>(folder, name).RandomForestClassifier)({ nEstimators: 100 });
  const [X, queries] = [train.flat, test.flat].map(nested);
  const { ms: fitMs } = await timed(() => forest.train(X, train.y));
  const singles = queries.slice(0, 100);
  const [batchMs, singlesMs] = await mediansInTurns(
    [() => forest.predict(queries), () => singles.map((row) => forest.predict([row]))],
    3,
  );
  return {
    fitMs,
    rowMicroseconds: (1e3 * batchMs) / test.y.length,
    oneRowMicroseconds: (1e3 * singlesMs) / singles.length,
    accuracy: accuracyOf(forest.predict(queries), test.y),
  };
}
