import { MATVEC_STEP, type MatvecKernel } from "../contract/training";

function dot(matrix: Int16Array, start: number, vector: Float32Array, parts: Float32Array): number {
  parts.fill(0);
  for (let column = 0; column < vector.length; column++)
    parts[column % MATVEC_STEP] += Math.fround(matrix[start + column] * vector[column]);
  for (let half = MATVEC_STEP / 2; half >= 1; half /= 2) {
    for (let part = 0; part < half; part++) parts[part] += parts[part + half];
  }
  return parts[0];
}

export const mixAndDot: MatvecKernel["mixAndDot"] = (matrix, weights, sums, revise, dots) => {
  sums.fill(0);
  for (let row = 0, cell = 0; row < weights.length; row++) {
    for (let column = 0; column < sums.length; column++)
      sums[column] += Math.fround(matrix[cell++] * weights[row]);
  }
  revise();
  const parts = new Float32Array(MATVEC_STEP);
  for (let row = 0; row < dots.length; row++) dots[row] = dot(matrix, row * sums.length, sums, parts);
};
