// npm run bench -- streams DIR [PARTS] [PYTHON]: partialFit on streams. With PYTHON, river's adaptive forest runs beside it.

import { load, rocAuc } from "../../src/index";
import { type Dataset, findDataset, folderArgument, split } from "../support/dataset";
import { machine, printTable, rounded } from "../support/report";
import { cpuSecondsOf, feed, MODELS, type Model, percentOf, type Run, runModel, runRiver } from "./run";
import { type Stream, shuffled, steady, streamsIn } from "./streams";

const folder = folderArgument("streams");
const [chosen = "all", python] = process.argv.slice(3);
const models = Object.entries(MODELS);

const percent = (share: number) => (100 * share).toFixed(1);

/** After the worst of the sudden changes: the accuracy that is still missing, and how far `outOfBag` is from the truth. */
function recoveryOf({ hits, claims }: Run, { changes }: Stream): string[] {
  const worst = (gapAt: (row: number) => number) =>
    changes.length > 0 ? Math.max(...changes.map(gapAt)).toFixed(1) : "";
  return [
    worst((row) => percentOf(hits, row - 1000, row) - percentOf(hits, row + 2000, row + 3000)),
    claims
      ? worst((row) =>
          Math.abs(percentOf(claims, row + 1000, row + 2000) - percentOf(hits, row + 1000, row + 2000)),
        )
      : "",
  ];
}

function drift(): void {
  const rows = Object.values(streamsIn(folder)).flatMap((make) => {
    const stream = make();
    const runs = models.map(([name, create]): [string, Run] => [name, runModel(create(), stream)]);
    if (python) runs.push(["river", runRiver(python, stream)]);
    return runs.map(([name, run]) => [
      `${stream.name}, ${name}`,
      percentOf(run.hits).toFixed(1),
      ...recoveryOf(run, stream),
      String(run.drifts ?? ""),
      rounded((1e3 * run.seconds) / run.hits.length),
    ]);
  });
  printTable(
    ["stream", "accuracy, %", "missing after 2,000 rows", "error of outOfBag", "drifts", "ms a row"],
    rows,
  );
}

function scoresOf(model: Model, { X, y }: Dataset): string {
  return `${percent(model.score(X, y))} / ${percent(rocAuc(y, model.predictProba(X), model.classes))}`;
}

function sortedByClass(set: Dataset): Dataset {
  const order = [...set.y.keys()].sort((a, b) => String(set.y[a]).localeCompare(String(set.y[b])));
  return { ...set, X: order.map((row) => set.X[row]), y: order.map((row) => set.y[row]) };
}

function feedThroughFiles(first: Model, { X, y }: Dataset, batchRows: number): Model {
  let model = first;
  for (let start = 0; start < y.length; start += batchRows)
    model = load(
      model.partialFit(X.slice(start, start + batchRows), y.slice(start, start + batchRows)).save(),
    ) as Model;
  return model;
}

function batches(): void {
  const rows = ["large/letter", "mixed/adult", "business/access"].flatMap((name) => {
    const { train, test } = split(findDataset(folder, name));
    return models.map(([kind, create]) => [
      `${train.name}, ${kind}`,
      scoresOf(create().fit(train.X, train.y), test),
      scoresOf(feed(create(), train, 1000), test),
      scoresOf(feedThroughFiles(create(), train, 1000), test),
      train.name === "letter" ? scoresOf(feed(create(), sortedByClass(train), 500), test) : "",
    ]);
  });
  printTable(
    ["accuracy / AUC, %", "one fit", "batches of 1,000", "saved and loaded between them", "class by class"],
    rows,
  );
}

/** The accuracy on the other classes, and on the last, when the last is added after a fit on the others. */
function classes(): void {
  const rows = ["large/letter", "rh/landsat_satellite", "rh/waveform"].flatMap((name) => {
    const { train, test } = split(shuffled(findDataset(folder, name)));
    const [late, tested] = [train, test].map((set) =>
      split(set, 1, (row) => Number(set.y[row] === train.y[0])),
    );
    const both = (model: Model) =>
      [tested.train, tested.test].map(({ X, y }) => percent(model.score(X, y))).join(" / ");
    return models.map(([kind, create]) => {
      const first = create().fit(late.train.X, late.train.y);
      const opened = load(first.save()) as Model;
      const added = [first, opened].map((model) => both(model.partialFit(late.test.X, late.test.y)));
      return [`${train.name}, ${kind}`, both(create().fit(train.X, train.y)), ...added];
    });
  });
  printTable(["old classes / new class, %", "one fit", "added after fit", "added after load"], rows);
}

function size(): void {
  const { X, y } = steady(1e6);
  const part = (start: number, end: number) => ({ name: "", X: X.slice(start, end), y: y.slice(start, end) });
  const rows = models.map(([kind, create]) => {
    const model = create();
    const cells = [
      [0, 100_000],
      [100_000, 1e6],
    ].flatMap(([start, end]) => {
      feed(model, part(start, end / 2), 1000);
      const seconds = cpuSecondsOf(() => feed(model, part(end / 2, end), 1000));
      return [rounded(model.save().length / 1e3), rounded((2e6 * seconds) / end)];
    });
    return [kind, ...cells];
  });
  printTable(["batches of 1,000", "kB at 100,000 rows", "ms a call", "kB at a million", "ms a call"], rows);
}

function rowByRow(): void {
  const { electricity, sudden } = streamsIn(folder);
  const rows = [electricity(), sudden()].map((whole) => {
    const stream = { ...whole, batchRows: 1, changes: [] };
    const runs = [
      ...models.map(([, create]) => runModel(create(), stream)),
      ...(python ? [runRiver(python, stream)] : []),
    ];
    return [
      stream.name,
      ...runs.map(
        ({ hits, seconds }) => `${rounded((1e3 * seconds) / hits.length)} / ${percentOf(hits).toFixed(1)}`,
      ),
    ];
  });
  printTable(["ms a row / accuracy, %", ...Object.keys(MODELS), ...(python ? ["river"] : [])], rows);
}

const PARTS = { drift, batches, classes, size, rows: rowByRow };

console.log(`Processor time on one thread. ${machine()}`);
for (const [name, part] of Object.entries(PARTS))
  if (chosen === "all" || chosen.split(",").includes(name)) part();
