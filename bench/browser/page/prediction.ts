// Times the contenders on one set's held-out rows.

import type { Backend } from "hyperboxes";
import { accuracyOf } from "../../peers/figures";
import { openHyperboxes, openOnnx, rowsOf, timeCold, timeWarm } from "../../peers/predictors";
import { fetchBytes, fetchPart } from "./data";

/** Pure TypeScript takes milliseconds a row. */
const TYPESCRIPT_ROWS = 20;

export interface Entry {
  readonly set: string;
  readonly modelPath: string;
  readonly engine: Backend | "onnx";
  readonly onnxPath: string;
}

async function enter({ set, modelPath, engine, onnxPath }: Entry) {
  const [test, bytes] = await Promise.all([fetchPart(set, "test"), fetchBytes(modelPath)]);
  const open = async () =>
    engine === "onnx" ? openOnnx(bytes, await import(onnxPath)) : openHyperboxes(bytes, engine);
  const batch = engine === "js" ? rowsOf(test, 0, TYPESCRIPT_ROWS) : test;
  return { ...(await timeCold(open, batch)), batch, y: test.y };
}

export async function measureCold(entry: Entry) {
  const { figures, predictor, batch, y } = await enter(entry);
  const labels = Array.from(await predictor.labels(batch), Number);
  return { ...figures, labels, accuracy: accuracyOf(labels, y) };
}

export async function measureWarm(entries: readonly Entry[]) {
  const entrants = [];
  for (const entry of entries) entrants.push(await enter(entry));
  return timeWarm(entrants);
}
