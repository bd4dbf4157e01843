import { expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { coordinateOf, MOST_VALUES, packScale, writeCoordinates } from "../../src/data/scale";

test.each([1, 1e-300, 1e306])("values of about %d get the same coordinates in bulk as one by one", (size) => {
  const random = new Random(1);
  for (let count = 2; count < 40; count++) {
    const knots = Array.from({ length: count }, (_, at) => size * 8 * (at - 20 + random.next() / 2));
    const scale = { knots, levels: knots.map(() => random.below(20) / 19).sort() };
    const special = [...knots, Number.MAX_VALUE, -Number.MAX_VALUE, 0, -0];
    const values = new Float64Array(MOST_VALUES).map((_, at) =>
      at % 2 ? special[random.below(special.length)] : size * (350 * random.next() - 175),
    );
    const out = new Float32Array(MOST_VALUES - count);
    writeCoordinates(packScale(scale), values, out.length, out, 0);
    expect(out).toEqual(out.map((_, at) => coordinateOf(scale, values[at])));
  }
});
