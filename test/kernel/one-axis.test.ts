import { expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { pointsOf } from "../../src/kernel/contract/samples";
import { selectKernel } from "../../src/kernel/training";
import { WasmKernel } from "../../src/kernel/wasm/kernel";

const CLASSES = 3;

/** The float32 that is `steps` floats farther from 0. */
function stepped(value, steps) {
  const float = Float32Array.of(value);
  const bits = new Int32Array(float.buffer);
  if ((bits[0] & 0x7fffffff) + steps >= 0) bits[0] += steps;
  return float[0];
}

const BOUNDS = {
  "smooth values": (random) => random.next(),
  "a lattice through 0": (random) => (random.below(9) - 4) / 10,
  "neighbouring floats": (random) => stepped(random.below(3) / 4, random.below(40)),
  "values too close to tell apart from afar": (random) => (random.below(2) ? 1e-9 * random.next() : 0.7),
  "values of any size": (random) => (random.next() - 0.5) * 2 ** (random.below(60) - 40),
};

function boxesOf(random, count, bound) {
  const ends = Array.from({ length: count }, () => bound(random)).sort((a, b) => a - b);
  const starts = ends.map(() => random.below(count));
  const widths = ends.map(() => (random.next() < 0.3 ? random.below(8) : 0));
  return {
    features: Int32Array.of(0),
    gamma: Float32Array.of(1),
    codeCounts: Int32Array.of(0),
    codes: new Float32Array(),
    isSimpson: false,
    tieRule: "count",
    labels: Int32Array.from(ends, () => random.below(CLASSES)),
    counts: Int32Array.from(ends, () => 1 + random.below(3)),
    lower: Float32Array.from(starts, (start) => ends[start]),
    upper: Float32Array.from(starts, (start, box) => ends[Math.min(count - 1, start + widths[box])]),
  };
}

/** At and beside every bound, and at the places between two bounds where an answer could change. */
function queriesFor({ lower, upper }) {
  const bounds = [...new Set([...lower, ...upper])].sort((a, b) => a - b);
  const places = bounds.flatMap((bound, at) => [
    ...[0, 0.003, 0.1, 0.5, 1].flatMap((offset) => [bound - offset, bound + offset]),
    ...[0.25, 0.499, 0.5, 0.501].map((share) => bound + share * ((bounds[at + 1] ?? bound + 3) - bound)),
  ]);
  const values = [Number.NaN, ...places.flatMap((place) => [-1, 0, 1].map((steps) => stepped(place, steps)))];
  return pointsOf(Float32Array.from(values), values.length);
}

test.each(Object.entries(BOUNDS))(
  "on one axis, the tree and the cells name the winning box among %s",
  (_, bound) => {
    const kernel = new WasmKernel(selectKernel("wasm").module);
    for (const count of [1, 2, 3, 5, 8, 13, 20, 30, 40, 300]) {
      const boxes = boxesOf(new Random(count), count, bound);
      if (count === 13) for (const bounds of [boxes.lower, boxes.upper]) bounds[4] = Number.NaN;
      const voters = { members: [boxes], classCount: CLASSES };
      const samples = queriesFor(boxes);
      const expected = selectKernel("js").listWinners(voters, samples);
      // The first calls scan, or search the tree.
      for (let call = 0; call < 3; call++) expect(kernel.listWinners(voters, samples)).toEqual(expected);
    }
  },
);
