import { expect, test } from "vitest";
import { FhDes, IolGfmm, RandomHyperboxes } from "../src/index";
import { selectKernel } from "../src/kernel/select";
import { randomTable } from "./support/tables";

const kernel = selectKernel("wasm");

function smallModel(seed, backend = "wasm") {
  const { X, y } = randomTable(seed, { rows: 120, columns: 6 });
  return { X, model: new RandomHyperboxes({ preset: "paper", estimators: 30, seed, backend }).fit(X, y) };
}

test("3,000 fits in one synchronous loop stay within the workspace's bound", () => {
  const sizes = [];
  for (let seed = 0; seed < 3000; seed++) {
    const { X, model } = smallModel(seed);
    model.predict(X.slice(0, 50));
    sizes.push(kernel.memoryBytes);
  }
  expect(sizes[2999]).toBe(sizes[999]);
  expect(sizes[2999]).toBeLessThan(48 * 2 ** 20);
});

test("500 live models predict correctly in any order, as their indexes come and go", () => {
  const live = Array.from({ length: 500 }, (_, seed) => {
    const { X, model } = smallModel(seed);
    const rows = X.slice(0, 30);
    return { model, rows, expected: smallModel(seed, "js").model.predictProba(rows) };
  });
  const { generation } = kernel.workspace;
  for (const stride of [1, 499, 137]) {
    for (let step = 0; step < 500; step++) {
      const { model, rows, expected } = live[(step * stride) % 500];
      expect(model.predictProba(rows)).toEqual(expected);
    }
  }
  expect(kernel.workspace.generation).toBeGreaterThan(generation);
});

test("a selection model answers the same after its pool and boxes have left the workspace", () => {
  const { X, y } = randomTable(1, { rows: 200, columns: 6 });
  const [wasm, js] = ["wasm", "js"].map((backend) => new FhDes({ estimators: 10, backend }).fit(X, y));
  const { workspace } = kernel;
  expect(wasm.select(X)).toEqual(js.select(X));
  for (const { generation } = workspace; workspace.generation === generation; )
    workspace.keep(() => workspace.upload(new Float32Array(2 ** 20).fill(7)));
  expect(wasm.select(X)).toEqual(js.select(X));
  for (const model of [wasm, js]) model.partialFit(X, y.toReversed());
  expect(wasm.select(X)).toEqual(js.select(X));
});

test("a request for too much memory is a clear error, and the library works afterwards", () => {
  const model = new IolGfmm().fit([[0], [1]], ["a", "b"]);
  const { workspace } = kernel;
  const before = model.predict([[0.9]]);
  expect(() => workspace.keep(() => workspace.wasm.reserve(2 ** 33))).toThrow(/Out of memory: .* 819\d MiB/);
  expect(model.predict([[0.9]])).toEqual(before);
});
