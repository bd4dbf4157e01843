// docs/architecture.md draws these layers. Type imports count like any other.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** Lowest first. `src` itself holds the entry points. */
const LAYERS = [
  ...["core", "kernel", "workers", "data", "file", "fitted", "learning", "inspect", "estimator"].map(
    (name) => `src/${name}`,
  ),
  ...["models", "registry", "evaluation", "csv"].map((name) => `src/${name}`),
  "src",
  "src/report",
  "src/cli",
  ...["core", "search", "cells", "votes", "scores", "select", "train", "boost", "explain"].map(
    (name) => `assembly/${name}`,
  ),
  "assembly",
];

const files = ["src", "assembly"].flatMap((root) =>
  readdirSync(root, { recursive: true })
    .map((path) => `${root}/${path.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".ts")),
);
const imports = new Map(
  files.map((file) => [
    file,
    ts
      .preProcessFile(readFileSync(file, "utf8"))
      .importedFiles.map(({ fileName }) => fileName)
      .filter((name) => name.startsWith(".") && !name.endsWith(".json"))
      .map((name) => `${posix.join(posix.dirname(file), name)}.ts`),
  ]),
);
const edges = [...imports].flatMap(([from, targets]) => targets.map((to) => [from, to]));

const layerOf = (file) => LAYERS.indexOf(posix.dirname(file).split("/").slice(0, 2).join("/"));

function reachedFrom(start, links) {
  const reached = new Set([start]);
  for (const node of reached) for (const [from, to] of links) if (from === node) reached.add(to);
  return reached;
}

function onCycles(links) {
  const distinct = [...new Set(links.map(String))].map((link) => link.split(","));
  const reach = new Map([...new Set(distinct.flat())].map((node) => [node, reachedFrom(node, distinct)]));
  return distinct.filter(([from, to]) => from !== to && reach.get(to).has(from));
}

test("every file is in a layer, and every import is found", () => {
  expect(edges.length).toBeGreaterThan(files.length);
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(edges.filter(([, to]) => !imports.has(to))).toEqual([]);
});

test("no file imports from a higher layer", () => {
  expect(edges.filter(([from, to]) => layerOf(from) < layerOf(to))).toEqual([]);
});

test("no folders, at any depth, and no files import each other", () => {
  expect(onCycles(edges.map((edge) => edge.map(posix.dirname)))).toEqual([]);
  expect(onCycles(edges)).toEqual([]);
});

test("the command line and the report use only the public API, the reader and the utilities", () => {
  const isFront = (file) => /^src\/(cli|report)\//.test(file);
  const isAllowed = (file) => isFront(file) || file === "src/index.ts" || /^src\/(core|csv)\//.test(file);
  expect(edges.filter(([from, to]) => isFront(from) && !isAllowed(to))).toEqual([]);
});

test("hyperboxes/csv imports nothing of Node's", () => {
  const importsNode = (file) => /from "node:/.test(readFileSync(file, "utf8"));
  expect(importsNode("src/cli/input/source.ts")).toBe(true);
  expect([...reachedFrom("src/csv/index.ts", edges)].filter(importsNode)).toEqual([]);
});

test("hyperboxes/predict reaches no training code", () => {
  const isTraining = (file) =>
    layerOf(file) > LAYERS.indexOf("src/fitted")
      ? !file.includes("/fitted/")
      : /kernel\/(\w+\/)?(boosting-)?training/.test(file) && !file.includes("/contract/");
  expect([...reachedFrom("src/predict.ts", edges)].filter(isTraining)).toEqual([
    "src/predict.ts",
    "src/registry/scorers.ts",
  ]);
});
