// Trains a learner on the points, and keeps it, so that the page can ask for its boxes.

import {
  Agglo2,
  AggloSm,
  BoostedHyperboxes,
  Efmnn,
  Fmnn,
  HyperboxClassifier,
  IolGfmm,
  Knefmnn,
  OnlineGfmm,
  RandomHyperboxes,
  Rfmnn,
} from "hyperboxes";
import { answerCalls } from "../remote";
import { type DrawnModel, type Layers, layersOf } from "./layers";
import { type LearnerKind, optionsFor } from "./learners";
import { regionsOf } from "./regions";
import type { Point } from "./shapes";

const KINDS = {
  Agglo2,
  AggloSm,
  BoostedHyperboxes,
  Efmnn,
  Fmnn,
  HyperboxClassifier,
  IolGfmm,
  Knefmnn,
  OnlineGfmm,
  RandomHyperboxes,
  Rfmnn,
};
const FINE_SIDE = 420;
const COARSE_SIDE = 256;

// The page calls `study` before `layerAt`.
let layers: Layers;

async function study({ points, kind, theta }: { points: Point[]; kind: LearnerKind; theta: number }) {
  const X = points.map(({ x, y }) => [x, y]);
  const y = points.map(({ label }) => label);
  const model: DrawnModel = new KINDS[kind](optionsFor(kind, theta));
  model.fit(X, y);
  layers = layersOf(model);
  const predicted = model.predict(X);
  const mistakes = new Set([...y.keys()].filter((place) => predicted[place] !== y[place]));
  const isQuick = !("outOfBag" in model) && model.backend === "wasm";
  return {
    backend: model.backend,
    boxCount: model.boxCount,
    mistakes,
    accuracy: 1 - mistakes.size / y.length,
    regions: await regionsOf(model, isQuick ? FINE_SIDE : COARSE_SIDE),
    layerCount: layers.count,
    firstLayer: layers.first,
    remark: layers.remark,
  };
}

const functions = { study, layerAt: (place: number) => layers.at(place) };

export type SketchFunctions = typeof functions;
export type Study = Awaited<ReturnType<typeof study>>;

answerCalls(functions);
