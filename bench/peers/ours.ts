import { BoostedHyperboxes, HyperboxClassifier, RandomHyperboxes } from "hyperboxes";
import type { Problem } from "./figures";

export const MODELS = {
  HyperboxClassifier: () => new HyperboxClassifier(),
  BoostedHyperboxes: () => new BoostedHyperboxes(),
  RandomHyperboxes: () => new RandomHyperboxes(),
  "paper preset": () => new RandomHyperboxes({ preset: "paper" }),
};

export function ours(title: keyof typeof MODELS, { train }: Problem) {
  const model = MODELS[title]();
  return { fit: () => void model.fit(train.records ?? train.flat, train.y), save: () => model.save() };
}
