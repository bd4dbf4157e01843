import { LINE_STEP, type LineKernel } from "../contract";

export const jsLines: LineKernel = {
  mixLines(lines, weights) {
    const sums = new Float32Array(lines.length / weights.length);
    for (let line = 0, cell = 0; line < weights.length; line++) {
      for (let column = 0; column < sums.length; column++)
        sums[column] += Math.fround(lines[cell++] * weights[line]);
    }
    return sums;
  },

  dotLines(lines, vector) {
    const parts = new Float32Array(LINE_STEP);
    return new Float32Array(lines.length / vector.length).map((_, line) => {
      parts.fill(0);
      for (let column = 0, cell = line * vector.length; column < vector.length; column++)
        parts[column % LINE_STEP] += Math.fround(lines[cell++] * vector[column]);
      for (let half = LINE_STEP / 2; half >= 1; half /= 2) {
        for (let part = 0; part < half; part++) parts[part] += parts[part + half];
      }
      return parts[0];
    });
  },
};
