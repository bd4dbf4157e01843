import type { StepRows } from "../contract/boosting";
import type { ShapleyRounds } from "../contract/shapley";
import type { Workspace } from "./workspace";

export function wasmShapleyValues(
  workspace: Workspace,
  rounds: ShapleyRounds,
  { rows, stride, steps }: StepRows,
): Float64Array {
  const { playerCount, starts, axes, edges, players, sources, earlier, shares, values } = rounds;
  const quadrature = [rounds.pointStarts, rounds.pointCounts, rounds.points, rounds.weights];
  const arrays = [starts, axes, edges, players, sources, earlier, shares, values, ...quadrature];
  return workspace.borrow(() => {
    const pointers = arrays.map((array) => workspace.uploadBytes(array));
    const record = workspace.uploadRecord(starts.length - 1, playerCount, ...pointers);
    const sums = workspace.wasm.shapleyValues(record, workspace.uploadBytes(steps), rows, stride);
    return workspace.read(Float64Array, sums, rows * playerCount);
  });
}
