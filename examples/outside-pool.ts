// npx tsx examples/outside-pool.ts: FH-DES over decision trees from ml-cart.

import { FhDes, load, trainTestSplit } from "hyperboxes";
import { DecisionTreeClassifier } from "ml-cart";

// Points in a square, labelled by the ring that they fall in.
const X = Array.from({ length: 2400 }, (_, row) => [
  ((row * 0.7548776662) % 1) - 0.5,
  ((row * 0.569840291) % 1) - 0.5,
]);
const y = X.map(([a, b]) => Math.floor(5 * Math.hypot(a, b)) % 2);
const { train: seen, test } = trainTestSplit(X, y);
const { train, test: dsel } = trainTestSplit(seen.X, seen.y, { testShare: 0.5 });

// Any object with predict(X) can be a member.
const pool = Array.from({ length: 30 }, (_, seed) => {
  const { train: bag } = trainTestSplit(train.X, train.y, { testShare: 0.9, seed });
  const tree = new DecisionTreeClassifier({ maxDepth: 3 });
  tree.train(bag.X, bag.y);
  return tree;
});

const model = new FhDes({ pool }).fit(dsel.X, dsel.y);
const hitsOf = (tree: DecisionTreeClassifier) =>
  tree.predict(test.X).filter((label, row) => label === test.y[row]).length;
console.log("Best single tree:", Math.max(...pool.map(hitsOf)) / test.y.length);
console.log("FH-DES:", model.score(test.X, test.y));

// The file holds the boxes; the trees are handed back in.
const [{ label, selected }] = (load(model.save(), { pool }) as FhDes).select([[0.1, 0.25]]);
console.log(
  `[0.1, 0.25] is ${label}, by trees`,
  selected.flatMap((isSelected, tree) => (isSelected ? tree : [])).join(", "),
);
