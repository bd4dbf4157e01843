// A round's cuts are chosen on a draw of the rows. Those that gain little on all rows are undone, which saves their bytes and time.

import type { Cuts } from "../../kernel/contract/boosting";
import { BOX_SUM_PARTS } from "../../kernel/contract/boosting-training";
import { BOOSTING } from "./settings";

export interface PrunedCuts {
  readonly cuts: Cuts;
  /** For each box before pruning, the number of the box that now holds its rows. */
  readonly numbers: Uint8Array;
  /** Box by box and output by output, a sum of gradients and one of hessians. */
  readonly sums: Float64Array;
}

/** From the layout of the kernel's `sumByBox`. */
function totalsOf(parts: Float32Array, boxCount: number, outputs: number): Float64Array {
  const sums = new Float64Array(2 * boxCount * outputs);
  for (let output = 0, at = 0; output < outputs; output++) {
    for (let cell = 2 * output; cell < sums.length; cell += 2 * outputs) {
      for (let part = 0; part < BOX_SUM_PARTS; part++) {
        sums[cell] += parts[at++];
        sums[cell + 1] += parts[at++];
      }
    }
  }
  return sums;
}

/** Σ (G_a / H_a − G_b / H_b)² · H_a · H_b / (H_a + H_b) over the outputs, which is twice the loss that parting them saves. */
function gainOfParting(sums: Float64Array, a: number, b: number, width: number): number {
  let gain = 0;
  for (let cell = 0; cell < width; cell += 2) {
    const ofA = sums[a * width + cell + 1] + BOOSTING.l2;
    const ofB = sums[b * width + cell + 1] + BOOSTING.l2;
    const gap = sums[a * width + cell] / ofA - sums[b * width + cell] / ofB;
    gain += (gap * gap * ofA * ofB) / (ofA + ofB);
  }
  return gain;
}

/** A cut can go only if neither of its sides is cut again. It overwrites `cuts`. */
export function pruneCuts(cuts: Cuts, parts: Float32Array, outputs: number, rowCount: number): PrunedCuts {
  const leastGain = BOOSTING.leastKeptGain * Math.min(1, rowCount / BOOSTING.leastKeptGainRows);
  const { axes, parents, edges } = cuts;
  const [count, width] = [axes.length, 2 * outputs];
  const sums = totalsOf(parts, count, outputs);
  const isCutLater = new Uint8Array(count);
  const isKept = new Uint8Array(count).fill(1);
  for (let box = count - 1; box > 0; box--) {
    const parent = parents[box];
    if (isCutLater[box] || isCutLater[parent] || gainOfParting(sums, box, parent, width) >= leastGain) {
      isCutLater[parent] = 1;
      continue;
    }
    isKept[box] = 0;
    for (let cell = 0; cell < width; cell++) sums[parent * width + cell] += sums[box * width + cell];
  }
  const numbers = new Uint8Array(count);
  let kept = 0;
  for (let box = 0; box < count; box++) {
    numbers[box] = isKept[box] ? kept : numbers[parents[box]];
    if (!isKept[box]) continue;
    axes[kept] = axes[box];
    edges[kept] = edges[box];
    parents[kept] = numbers[parents[box]];
    sums.copyWithin(kept++ * width, box * width, (box + 1) * width);
  }
  const left = { axes: axes.slice(0, kept), parents: parents.slice(0, kept), edges: edges.slice(0, kept) };
  return { cuts: left, numbers, sums: sums.subarray(0, kept * width) };
}
