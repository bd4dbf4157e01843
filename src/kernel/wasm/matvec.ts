import type { MatvecKernel } from "../contract/prediction";
import type { Workspace } from "./workspace";

export function wasmMatvec(workspace: Workspace): MatvecKernel {
  const { wasm } = workspace;
  return {
    mixAndDot: (lines, weights, sums, revise, dots) =>
      workspace.borrow(() => {
        const matrix = workspace.upload(new Int32Array(lines.buffer, lines.byteOffset, lines.length / 2));
        workspace.readInto(
          sums,
          wasm.mixLines(matrix, weights.length, sums.length, workspace.upload(weights)),
        );
        revise();
        workspace.readInto(dots, wasm.dotLines(matrix, weights.length, sums.length, workspace.upload(sums)));
      }, false),
  };
}
