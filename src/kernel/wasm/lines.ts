import type { LineKernel } from "../contract";
import type { Workspace } from "./workspace";

export function wasmLines(workspace: Workspace): LineKernel {
  const { wasm } = workspace;
  const upload = (lines: Int16Array) =>
    workspace.upload(new Int32Array(lines.buffer, lines.byteOffset, lines.length / 2));
  return {
    mixLines: (lines, weights) =>
      workspace.borrow(() => {
        const width = lines.length / weights.length;
        const sums = wasm.mixLines(upload(lines), weights.length, width, workspace.upload(weights));
        return workspace.read(Float32Array, sums, width);
      }),
    dotLines: (lines, vector) =>
      workspace.borrow(() => {
        const count = lines.length / vector.length;
        const dots = wasm.dotLines(upload(lines), count, vector.length, workspace.upload(vector));
        return workspace.read(Float32Array, dots, count);
      }),
  };
}
