import type { TrainingSet } from "../data/training-set";
import type { Axes, Boxes, Kernel } from "../kernel/contract";
import { project } from "../kernel/project";

function hasSetAxis(ranges: Float32Array, sample: number, axes: number): boolean {
  for (let axis = 0; axis < axes; axis++) if (!Number.isNaN(ranges[2 * (sample * axes + axis)])) return true;
  return false;
}

/** IOL-GFMM (Khuat, Chen and Gabrys, 2020): one pass over `rows`, in which boxes only grow. */
export function learnIol(
  kernel: Kernel,
  set: TrainingSet,
  axes: Axes,
  rows: Int32Array,
  theta: number,
): Boxes {
  const ranges = project(axes, set.samples, rows);
  const labels = new Int32Array(rows.length);
  const counts = new Int32Array(rows.length);
  const axisCount = axes.features.length;
  const bounds = kernel.learn(ranges, axes.gamma, set.classCount, (editor) => {
    for (let sample = 0; sample < rows.length; sample++) {
      if (!hasSetAxis(ranges, sample, axisCount)) continue;
      const label = set.labels[rows[sample]];
      let box = editor.firstContaining(sample, label);
      if (box < 0) {
        box = editor.nearestGrowable(sample, label, theta);
        if (box >= 0) editor.grow(box, sample);
        else box = editor.add(sample, label);
      }
      labels[box] = label;
      counts[box]++;
    }
  });
  const boxCount = bounds.lower.length / axisCount;
  return { ...axes, ...bounds, labels: labels.slice(0, boxCount), counts: counts.slice(0, boxCount) };
}
