import { BoostedHyperboxes, HyperboxClassifier, load, RandomHyperboxes } from "../../../src/index";
import { table } from "../../models/blend/support";

export const FOLLOWERS = Object.entries({ HyperboxClassifier, BoostedHyperboxes, RandomHyperboxes });

export const reopened = (model) => load(model.save());
export const scoreOf = (model, { X, y }) => model.score(X, y);

export function feed(model, { X, y }, size, between = (same) => same) {
  let current = model;
  for (let start = 0; start < y.length; start += size)
    current = between(current.partialFit(X.slice(start, start + size), y.slice(start, start + size)));
  return current;
}

/** Four uniform columns, of which the two from `first` on decide. One label in 20 is flipped. */
export function concept(seed, rows, first) {
  return table(seed, rows, (random) => {
    const row = [0, 1, 2, 3].map(() => random.next());
    return [row, row[first] + row[first + 1] > 1 !== random.next() < 0.05];
  });
}
