import type { Boxes, Kernel } from "./contract/prediction";

/**
 * Returns the kernel if it gets one sum right, since an engine may compile SIMD and still compute wrongly.
 * The point 1/2 lies 1/4 above the box of class 0 and 1/8 below that of class 1.
 */
export function checked<Checked extends Kernel>(kernel: Checked): Checked {
  const point = Float32Array.of(0.5);
  const boxes: Boxes = {
    features: Int32Array.of(0),
    gamma: Float32Array.of(2),
    codeCounts: Int32Array.of(0),
    codes: Float32Array.of(),
    labels: Int32Array.of(0, 1),
    counts: Int32Array.of(1, 1),
    lower: Float32Array.of(0, 0.625),
    upper: Float32Array.of(0.25, 1),
    isSimpson: false,
    tieRule: "count",
  };
  const [first, second] = kernel.sumMemberships(
    { members: [boxes], classCount: 2 },
    { rows: 1, lower: point, upper: point },
  );
  if (first !== 0.5 || second !== 0.75) throw new Error("it gives a wrong answer on this engine");
  return kernel;
}
