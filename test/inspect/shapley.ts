// Shapley values by their definition.

const factorial = (count) => (count > 1 ? count * factorial(count - 1) : 1);

/** `worth` is given a test of whether a player is in the coalition. */
export function bruteForceShapley(count, worth) {
  const worths = Array.from({ length: 2 ** count }, (_, set) =>
    worth((player) => ((set >> player) & 1) === 1),
  );
  return Array.from({ length: count }, (_, player) =>
    worths.reduce((total, without, set) => {
      if ((set >> player) & 1) return total;
      const size = set.toString(2).replaceAll("0", "").length;
      const chance = (factorial(size) * factorial(count - size - 1)) / factorial(count);
      return total + chance * (worths[set | (1 << player)] - without);
    }, 0),
  );
}

/** One output of boosted boxes, for a row that follows the cuts of known axes and divides at the others. */
export function expectedValue(
  { starts, axes, parents, edges, covers, values, unit, outputs },
  steps,
  isKnown,
  output = 0,
) {
  const below = (first, end, box, from) => {
    const cut = parents.subarray(0, end).indexOf(box - first, from);
    if (cut < 0) return { cover: 2 ** (-covers[box] / 16), value: unit * values[box * outputs + output] };
    const [low, high] = [below(first, end, box, cut + 1), below(first, end, cut, cut + 1)];
    const cover = low.cover + high.cover;
    const highShare = isKnown(axes[cut]) ? Number(steps[axes[cut]] > edges[cut]) : high.cover / cover;
    return { cover, value: highShare * high.value + (1 - highShare) * low.value };
  };
  return starts
    .subarray(1)
    .reduce(
      (total, end, round) => total + below(starts[round], end, starts[round], starts[round] + 1).value,
      0,
    );
}
