const NEWTON_STEPS = 8;

/** The Legendre polynomial of this degree at x, and its slope. */
function legendre(degree: number, x: number): [value: number, slope: number] {
  let [before, value] = [1, x];
  for (let next = 2; next <= degree; next++)
    [before, value] = [value, ((2 * next - 1) * x * value - (next - 1) * before) / next];
  return [value, (degree * (x * value - before)) / (x * x - 1)];
}

/** The Gauss–Legendre rule on [0, 1]. It integrates every polynomial of a degree below 2 · count exactly. */
export function gaussLegendre(count: number): { point: number; weight: number }[] {
  return Array.from({ length: count }, (_, at) => {
    // Rounded, since engines differ in the last bits of a cosine.
    let x = Math.fround(Math.cos((Math.PI * (at + 0.75)) / (count + 0.5)));
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const [value, slope] = legendre(count, x);
      x -= value / slope;
    }
    const [, slope] = legendre(count, x);
    return { point: (1 - x) / 2, weight: 1 / ((1 - x * x) * slope * slope) };
  });
}
