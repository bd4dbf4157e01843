import { execFileSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test, vi } from "vitest";
import { Random } from "../../src/core/random";
import { FhDes, IolGfmm, RandomHyperboxes } from "../../src/index";
import { pointsOf } from "../../src/kernel/contract/samples";
import { selectKernel } from "../../src/kernel/training";
import { WasmKernel } from "../../src/kernel/wasm/kernel";
import { randomTable } from "../support/tables";

const MIB = 2 ** 20;
const kernel = selectKernel("wasm");

/** Point boxes on the grid. */
function randomBoxes(random, count, axes, classCount) {
  const lower = new Float32Array(count * axes).map(() => random.below(256) / 256);
  return {
    features: new Int32Array(axes).map((_, axis) => axis),
    gamma: new Float32Array(axes).fill(1),
    codeCounts: new Int32Array(axes),
    codes: new Float32Array(),
    isSimpson: false,
    tieRule: "count",
    labels: new Int32Array(count).map(() => random.below(classCount)),
    counts: new Int32Array(count).fill(1),
    lower,
    upper: lower,
  };
}

/** A kernel of its own, a maker of models whose index takes about 2 MiB, and a count of their builds. */
function cacheBench() {
  const own = new WasmKernel(kernel.module, false);
  const random = new Random(1);
  const pool = Array.from({ length: 40 }, () => randomBoxes(random, 1200, 20, 50));
  const newModel = (size = 10) => ({
    members: Array.from({ length: size }, () => pool[random.below(pool.length)]),
    classCount: 50,
  });
  const row = pointsOf(new Float32Array(20).fill(0.5), 1);
  const ask = (model) => own.countVotes(model, row, false);
  return { own, random, row, newModel, ask, builds: vi.spyOn(own.together, "build").mock };
}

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

test("500 live models predict correctly in any order", () => {
  const live = Array.from({ length: 500 }, (_, seed) => {
    const { X, model } = smallModel(seed);
    const rows = X.slice(0, 30);
    return { model, rows, expected: smallModel(seed, "js").model.predictProba(rows) };
  });
  for (const stride of [1, 499, 137]) {
    for (let step = 0; step < 500; step++) {
      const { model, rows, expected } = live[(step * stride) % 500];
      expect(model.predictProba(rows)).toEqual(expected);
    }
  }
});

test("a selection model answers the same after its pool and boxes have left the workspace", () => {
  const { X, y } = randomTable(1, { rows: 200, columns: 6 });
  const [wasm, js] = ["wasm", "js"].map((backend) => new FhDes({ estimators: 10, backend }).fit(X, y));
  const { workspace } = kernel;
  expect(wasm.select(X)).toEqual(js.select(X));
  workspace.borrow(() => workspace.cache.clear());
  workspace.borrow(() => workspace.upload(new Float32Array(4 * MIB).fill(7)));
  expect(wasm.select(X)).toEqual(js.select(X));
  for (const model of [wasm, js]) model.partialFit(X, y.toReversed());
  expect(wasm.select(X)).toEqual(js.select(X));
});

test("a request for too much memory is a clear error, and the library works afterwards", () => {
  const model = new IolGfmm().fit([[0], [1]], ["a", "b"]);
  const { workspace } = kernel;
  const before = model.predict([[0.9]]);
  expect(() => workspace.borrow(() => workspace.wasm.reserve(2 ** 33))).toThrow(
    /Out of memory: .* 819\d MiB/,
  );
  expect(model.predict([[0.9]])).toEqual(before);
});

test("60 models asked in turn are each built at most twice, even between short-lived ones", () => {
  const { newModel, ask, builds } = cacheBench();
  const models = Array.from({ length: 60 }, () => newModel());
  for (let round = 0; round < 10; round++)
    for (const model of [...models, newModel(), newModel()]) ask(model);
  expect(builds.calls.length).toBeLessThanOrEqual(2 * 60 + 2 * 10);
});

test("a model in use stays, while 300 others pass through the same memory", () => {
  const { own, newModel, ask, builds } = cacheBench();
  const favourite = newModel();
  for (let round = 0; round < 300; round++)
    for (const model of [favourite, newModel(1 + (round % 15))]) ask(model);
  expect(builds.calls.filter(([model]) => model === favourite).length).toBe(1);
  expect(own.memoryBytes).toBeLessThan(64 * MIB);
});

test("indexes of all sizes keep their answers as they are evicted, extended and built in the gaps", () => {
  const { random, newModel } = cacheBench();
  const own = new WasmKernel(kernel.module);
  const builds = vi.spyOn(own.together, "build").mock;
  const rows = pointsOf(
    new Float32Array(20 * 16).map(() => random.next()),
    16,
  );
  const live = [];
  for (let call = 0; call < 1500; call++) {
    const place = random.below(1 + random.below(60));
    if (!live[place] || random.below(6) === 0) {
      const model = newModel(1 + random.below(12));
      live[place] = { model, expected: own.listWinners(model, rows).join() };
    }
    expect(own.listWinners(live[place].model, rows).join()).toBe(live[place].expected);
  }
  expect(builds.calls.length).toBeGreaterThan(new Set(builds.calls.map(([model]) => model)).size);
});

test("dropped models give their memory back", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { own, newModel, ask } = cacheBench();
  own.together.build.mockRestore();
  const serve = () => {
    const models = Array.from({ length: 40 }, () => newModel());
    for (let round = 0; round < 3; round++) models.forEach(ask);
  };
  serve();
  const { memoryBytes } = own;
  expect(own.workspace.cache.size).toBe(40);
  for (let turn = 0; turn < 100 && own.workspace.cache.size > 0; turn++) await pause(10).then(collect);
  expect(own.workspace.cache.size).toBe(0);
  serve();
  expect(own.memoryBytes).toBe(memoryBytes);
});

test("a call works when indexes, or a failed call, have taken all the memory that the engine gives", () => {
  const program = `
    import { IolGfmm } from "./src/index.ts";
    const wide = (rows, columns) => ({ data: new Float32Array(rows * columns).map((_, at) => Math.sin(at)), rows, columns });
    const fit = (rows) => new IolGfmm({ theta: 0.01 }).fit(wide(rows, 2000), Array.from({ length: rows }, (_, row) => row % 2));
    const live = [];
    for (let turn = 0; turn < 8; turn++) {
      live.push(fit(200));
      for (const model of live) model.predict(wide(2, 2000));
    }
    try { fit(3000); } catch (error) { console.log(error.message.slice(0, 13)); }
    console.log(fit(200).boxCount === live[0].boxCount);`;
  const flags = ["--wasm-max-mem-pages=400", "--import=tsx", "--input-type=module", "--eval", program];
  expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("Out of memory\ntrue\n");
});

test("the indexes of 1,000 members of two boxes do not grow with their 2,000 classes", () => {
  const random = new Random(1);
  const panel = {
    members: Array.from({ length: 1000 }, () => randomBoxes(random, 2, 1, 2000)),
    classCount: 2000,
    weights: new Int32Array(1000).map(() => 1 + random.below(9)),
    biases: new Int32Array(2000).map(() => random.below(500)),
    penalties: new Int32Array(256).map((_, steps) => 2 * steps),
  };
  const rows = pointsOf(
    new Float32Array(60).map(() => random.below(256) / 256),
    60,
  );
  const [own, js] = [new WasmKernel(kernel.module), selectKernel("js")];
  const scores = own.sumScores(panel, rows, false);
  expect(own.sumMemberships(panel, rows).join()).toBe(js.sumMemberships(panel, rows).join());
  expect(own.memoryBytes).toBeLessThan(8 * MIB);
  expect(own.sumScores(panel, rows, true).join()).toBe(js.sumScores(panel, rows, true).join());
  // The contract's definition, for the first row.
  const expected = [...panel.biases];
  for (const [member, { labels, lower }] of panel.members.entries()) {
    const steps = new Array(2000).fill(255);
    for (const [box, label] of labels.entries())
      steps[label] = Math.min(steps[label], 256 * Math.abs(lower[box] - rows.lower[0]));
    const full = 256 + 2 * Math.min(...steps);
    for (const [label, own] of steps.entries())
      expected[label] += panel.weights[member] * Math.max(0, full - 2 * own);
  }
  expect([...scores.subarray(0, 2000)]).toEqual(expected);
});

test("arrays from another realm are copied in as they are", () => {
  const boxes = randomBoxes(new Random(1), 50, 2, 3);
  const foreign = (words) => runInNewContext(`${words[Symbol.toStringTag]}.from(words)`, { words });
  const alien = {
    ...boxes,
    features: foreign(boxes.features),
    labels: foreign(boxes.labels),
    lower: foreign(boxes.lower),
  };
  const rows = pointsOf(boxes.lower, 50);
  const votesOf = (member) =>
    new WasmKernel(kernel.module).countVotes({ members: [member], classCount: 3 }, rows, false);
  expect(votesOf(alien)).toEqual(votesOf(boxes));
});
