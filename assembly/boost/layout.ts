/** See `BoostedBoxes` in src/kernel/contract/boosting.ts. The fields after `values` are filled by `indexRounds`. */
@unmanaged
export class Rounds {
  count: i32;
  outputs: i32;
  axisCount: i32;
  starts: usize;
  axes: usize;
  parents: usize;
  edges: usize;
  values: usize;
  /** For row-masks.ts. */
  ranks: usize;
  firstConditions: usize;
  conditions: usize;
  valuesByOutput: usize;
  /** For round-lanes.ts. */
  heights: usize;
  lanes: usize;
}
