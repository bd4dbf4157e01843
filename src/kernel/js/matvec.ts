import { MATVEC_STEP, type MatvecKernel } from "../contract/prediction";

function dot(lines: Int16Array, start: number, vector: Float32Array, parts: Float32Array): number {
  parts.fill(0);
  for (let column = 0; column < vector.length; column++)
    parts[column % MATVEC_STEP] += Math.fround(lines[start + column] * vector[column]);
  for (let half = MATVEC_STEP / 2; half >= 1; half /= 2) {
    for (let part = 0; part < half; part++) parts[part] += parts[part + half];
  }
  return parts[0];
}

export const jsMatvec: MatvecKernel = {
  mixAndDot(lines, weights, sums, revise, dots) {
    sums.fill(0);
    for (let line = 0, cell = 0; line < weights.length; line++) {
      for (let column = 0; column < sums.length; column++)
        sums[column] += Math.fround(lines[cell++] * weights[line]);
    }
    revise();
    const parts = new Float32Array(MATVEC_STEP);
    for (let line = 0; line < dots.length; line++) dots[line] = dot(lines, line * sums.length, sums, parts);
  },
};
