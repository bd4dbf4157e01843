// L-BFGS. It is written here since a library's arithmetic could differ between engines or releases.

const MEMORY = 6;
const SUFFICIENT_DECREASE = 1e-4;
const LEAST_GAIN = 1e-5;
const BACKTRACK = 0.3;

/** Returns the value at `point`, and fills `gradient`. */
export type Differentiable = (point: Float64Array, gradient: Float64Array) => number;

interface Move {
  readonly step: Float64Array;
  readonly change: Float64Array;
  readonly curvature: number;
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

function addTo(vector: Float64Array, factor: number, other: Float64Array): Float64Array {
  for (let at = 0; at < vector.length; at++) vector[at] += factor * other[at];
  return vector;
}

/** The two-loop recursion. `moves` has the latest first. */
function directionOf(gradient: Float64Array, moves: readonly Move[], firstRate: number): Float64Array {
  const rest = gradient.slice();
  const shares = moves.map(({ step, change, curvature }) => {
    const share = dot(step, rest) / curvature;
    addTo(rest, -share, change);
    return share;
  });
  const rate = moves.length > 0 ? moves[0].curvature / dot(moves[0].change, moves[0].change) : firstRate;
  const direction = addTo(new Float64Array(rest.length), rate, rest);
  for (let at = moves.length - 1; at >= 0; at--)
    addTo(direction, shares[at] - dot(moves[at].change, direction) / moves[at].curvature, moves[at].step);
  return direction;
}

/** Takes at most `evaluations` values besides the first. `firstRate` is a guess at the inverse of the curvature. */
export function minimise(
  target: Differentiable,
  start: Float64Array,
  firstRate: number,
  evaluations: number,
): Float64Array {
  let point = start;
  let gradient = new Float64Array(start.length);
  let value = target(point, gradient);
  let moves: Move[] = [];
  let direction = directionOf(gradient, moves, firstRate);
  for (let length = 1, left = evaluations; left > 0; left--) {
    const next = addTo(point.slice(), -length, direction);
    const nextGradient = new Float64Array(start.length);
    const nextValue = target(next, nextGradient);
    if (!(nextValue <= value - SUFFICIENT_DECREASE * length * dot(gradient, direction))) {
      length *= BACKTRACK;
      continue;
    }
    if (moves.length > 1 && value - nextValue <= LEAST_GAIN * value) return next;
    const step = addTo(next.slice(), -1, point);
    const change = addTo(nextGradient.slice(), -1, gradient);
    const curvature = dot(step, change);
    if (curvature > 1e-30) moves = [{ step, change, curvature }, ...moves.slice(0, MEMORY - 1)];
    [point, gradient, value, length] = [next, nextGradient, nextValue, 1];
    direction = directionOf(gradient, moves, firstRate);
  }
  return point;
}
