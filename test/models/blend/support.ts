import { Random } from "../../../src/core/random";

export function normal(random) {
  return Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
}

/** `rowOf` gives a row and its label. */
export function table(seed, rows, rowOf) {
  const random = new Random(seed);
  const pairs = Array.from({ length: rows }, (_, row) => rowOf(random, row));
  return { X: pairs.map(([row]) => row), y: pairs.map(([, label]) => label) };
}

/** Numbers with gaps, few and many categories, and a label that needs a threshold, a category and their interplay. */
export function customers(seed, rows, classes = 2) {
  return table(seed, rows, (random) => {
    const row = {
      age: random.next() < 0.1 ? null : 18 + random.below(60),
      spend: Math.exp(normal(random)),
      plan: ["basic", "plus", "pro", null][random.below(4)],
      zip: `z${random.below(40)}`,
      noise: random.next(),
    };
    const score =
      Number(row.age > 50) + Number(row.plan === "pro" && row.spend > 1) + 2 * Number(row.spend > 3);
    return [row, random.next() < 0.05 ? random.below(classes) : Math.min(classes - 1, score)];
  });
}

/** A label that is a fixed random function of two columns of many categories, and of neither alone. */
export function pairedCategories(seed, rows) {
  return table(seed, rows, (random) => {
    const [first, second] = [random.below(40), random.below(40)];
    return [{ first: `a${first}`, second: `b${second}` }, new Random(first, second).below(2)];
  });
}

export function meanConfidence(model, X) {
  return model.predictProba(X).reduce((total, shares) => total + Math.max(...shares), 0) / X.length;
}
