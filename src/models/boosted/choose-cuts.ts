// Cuts the space into one round's boxes, the best cut first.

import type { Random } from "../../core/random";
import type { Cuts } from "../../kernel/contract/boosting";
import type { BestCuts, CutSearch } from "../../kernel/contract/boosting-training";
import { BOOSTING } from "./settings";

/** What a round has drawn. */
export interface Draw {
  readonly rowCount: number;
  /** The sum of the rows' squared gradients. */
  readonly squares: number;
  readonly axes: Int32Array;
  readonly shift: number;
  readonly offset: number;
}

/** A box that is being grown: its rows' places in the list, and its best cut. */
interface Leaf {
  start: number;
  end: number;
  histogram: number;
  merit: number;
  axis: number;
  edge: number;
}

export class CutChooser {
  private readonly found: BestCuts;
  /** The square root of the gain that a cut has by chance, which the first box shows. */
  private chance = 0;

  constructor(
    private readonly search: CutSearch,
    private readonly random: Random,
    private readonly draw: Draw,
  ) {
    this.found = { gains: new Float32Array(draw.axes.length), places: new Int32Array(draw.axes.length) };
  }

  choose(mostBoxes: number): Cuts {
    const { search, draw } = this;
    const root: Leaf = { start: 0, end: draw.rowCount, histogram: 0, merit: 0, axis: 0, edge: 0 };
    const leaves = [root];
    const cuts = {
      axes: new Int32Array(mostBoxes),
      parents: new Uint8Array(mostBoxes),
      edges: new Uint8Array(mostBoxes),
    };
    search.useAxes(draw.axes, draw.offset);
    search.fillHistogram(0, 0, draw.rowCount);
    this.findCut(root);
    while (leaves.length < mostBoxes) {
      let parent = 0;
      for (let box = 1; box < leaves.length; box++)
        if (leaves[box].merit > leaves[parent].merit) parent = box;
      const leaf = leaves[parent];
      if (leaf.merit <= 0) break;
      cuts.axes[leaves.length] = leaf.axis;
      cuts.parents[leaves.length] = parent;
      cuts.edges[leaves.length] = leaf.edge;
      leaves.push(this.cut(leaf, leaves.length, leaves.length + 1 === mostBoxes));
    }
    const count = leaves.length;
    return {
      axes: cuts.axes.slice(0, count),
      parents: cuts.parents.slice(0, count),
      edges: cuts.edges.slice(0, count),
    };
  }

  /** Leaves the lower side in `low`, and returns the upper. Only the smaller side's rows are read. */
  private cut(low: Leaf, histogram: number, isLast: boolean): Leaf {
    const { search } = this;
    low.merit = 0;
    const high = { ...low };
    if (isLast) return high;
    low.end = search.partition(low.start, low.end, low.axis, low.edge);
    high.start = low.end;
    const [small, large] = low.end - low.start < high.end - high.start ? [low, high] : [high, low];
    small.histogram = histogram;
    search.fillHistogram(histogram, small.start, small.end);
    search.subtractHistogram(large.histogram, histogram);
    this.findCut(low);
    this.findCut(high);
    return high;
  }

  /** Noise on each axis's gain lets the nearly best have their turn, which smooths the sum of the rounds. */
  private findCut(leaf: Leaf): void {
    if (leaf.end - leaf.start < 2) return;
    const { random, found, draw } = this;
    const hessian = this.search.scanHistogram(leaf.histogram, found);
    this.chance ||= Math.sqrt(draw.squares / (hessian + BOOSTING.l2));
    const leastGain = BOOSTING.leastGain * this.chance * this.chance;
    const spread = Math.sqrt(12) * BOOSTING.noise * this.chance;
    for (let at = 0; at < draw.axes.length; at++) {
      if (!(found.gains[at] > leastGain)) continue;
      const merit = Math.sqrt(found.gains[at]) + spread * random.next();
      if (merit <= leaf.merit) continue;
      leaf.merit = merit;
      leaf.axis = draw.axes[at];
      // In a gap between the rows, the edge lies midway.
      leaf.edge = Math.min(254, ((found.places[at] + 2) << draw.shift) / 2 - draw.offset - 1);
    }
  }
}
