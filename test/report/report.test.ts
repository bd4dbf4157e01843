import { readFileSync, rmSync } from "node:fs";
import { parseHTML } from "linkedom";
import { beforeAll, expect, test } from "vitest";
import { CLI, lines, scratchFolder } from "../cli/support";

const { path, write, run } = scratchFolder();
const TAG = "</text></svg><img src=x>&amp;";
const row = (at: number) => (at % 2 ? `9.${at},<u>red,${TAG}` : `1.${at},<u>blue,low`);

const headingsOf = (page) => Array.from(page.querySelectorAll("h2"), (heading) => heading.textContent);

function report(commandLine: string) {
  const { stdout, status } = run(`report ${commandLine} -o -`);
  expect(status).toBe(0);
  expect(stdout).not.toMatch(/NaN|undefined/);
  return parseHTML(stdout).document;
}

beforeAll(() => {
  write("data.csv", `<script>size,colour,</title>kind\n${lines(40, row)}`);
  write("test.csv", `<script>size,colour,</title>kind\n${lines(9, row)}`);
});

test.each([
  ["random-hyperboxes", ["Importances", "Margins and the error bound"], 2],
  ["boosted", ["Parts", "Importances", "How the score moves"], 0],
])("has every part for %s, and keeps users' text as text", (model, own, charts) => {
  const page = report(`data.csv -t </title>kind --model ${model}`);
  expect(headingsOf(page)).toEqual([
    "Scores",
    "Confusion matrix",
    "Ranking and thresholds",
    ...own,
    "Rules",
    "Boxes",
    "Model and data",
  ]);
  expect(page.querySelectorAll(".wide svg")).toHaveLength(charts);
  expect(Array.from(page.querySelectorAll("h3"), (title) => title.textContent).slice(0, 3)).toEqual([
    "ROC curve",
    "Precision and recall",
    "Calibration",
  ]);
  expect(page.querySelectorAll("script, img, u, link, [src], [href]")).toHaveLength(0);
  expect(page.querySelector(".classes tbody th").textContent).toBe(TAG);
  expect(page.querySelector("h1").textContent).toBe("Predicting </title>kind");
});

test("gives the default model's importances, rules and parts", () => {
  const { textContent } = report("data.csv -t </title>kind").body;
  expect(textContent).toMatch(/Importances.*Rules.*HyperboxClassifier.*Parts.*weight.*ROC AUC/s);
  expect(textContent).not.toContain("argins");
});

test("draws no importances or boxes for a model that has learnt nothing", () => {
  write("flat.csv", `size,kind\n${lines(9, (at) => `1,${at % 2}`)}`);
  const page = report("flat.csv -t kind");
  expect(page.body.textContent).toContain("Shuffling a column changes no probability.");
  expect(headingsOf(page)).not.toContain("Boxes");
});

test.each([
  ["hyperbox-classifier", "against the model's own probabilities"],
  ["boosted", "against the model's own probabilities"],
  ["random-hyperboxes", "Measured out of bag"],
])("never scores %s on rows that it knows to be its training rows", (model, importances) => {
  expect(run(`train data.csv -t </title>kind --model ${model} -o model.hbx`).status).toBe(0);
  const { textContent } = report("model.hbx data.csv").body;
  expect(textContent).toContain("5-fold cross-validation");
  expect(textContent).toContain(importances);
  expect(report("model.hbx test.csv").body.textContent).toMatch(
    /Scores on the rows of test\.csv.*Measured on the rows of the file/s,
  );
});

test.each(["iol-gfmm", "fh-des"])("works for %s, and is named after the data", (model) => {
  expect(run(`report data.csv -t </title>kind --model ${model}`).stdout).toMatch(/Saved to +data\.html/);
  const headings = headingsOf(parseHTML(readFileSync(path("data.html"), "utf8")).document);
  expect(headings).toContain("Confusion matrix");
  expect(headings).not.toContain("Importances");
  rmSync(path("data.html"));
});

test("gives each drawn class of many its own colour, and every count of the matrix", () => {
  write(
    "many.csv",
    `x,z,kind\n${lines(240, (at) => `${(at % 12) + at / 1000},${(at * 7) % 13}.5,k${at % 12}`)}`,
  );
  const page = report("many.csv -t kind --model random-hyperboxes --folds 2");
  const legends = Array.from(page.querySelectorAll(".legend"), (legend) =>
    Array.from(legend.querySelectorAll(".swatch"), (swatch) => swatch.getAttribute("style")),
  );
  expect(legends.map((colours) => new Set(colours).size)).toEqual([8, 8]);
  const counts = Array.from(page.querySelectorAll(".matrix td"), (cell) => Number(cell.textContent));
  expect(counts.reduce((a, b) => a + b)).toBe(240);
});

test("charts the effects of dates, missing numbers and long categories, for the rare class", () => {
  const plans = ["Premium annual subscription", "Basic monthly", TAG];
  const line = (at) => {
    const [day, plan, amount] = [(at * 37) % 400, at % 3, (at * 11) % 97];
    const date = new Date(16e11 + 864e5 * day).toISOString().slice(0, 10);
    return `${date},${plans[plan]},${at % 9 ? amount : ""},${day / 4 + 30 * plan + amount > 165 ? "left" : "stayed"}`;
  };
  write("churn.csv", `since,plan,amount,fate\n${lines(400, line)}`);
  const page = report("churn.csv -t fate --model boosted --folds 2");
  const titles = Array.from(page.querySelectorAll("h3"), (title) => title.textContent);
  expect(titles.slice(3).sort()).toEqual(["amount", "plan", "since"]);
  const texts = Array.from(page.querySelectorAll("figure text"), (text) => text.textContent);
  expect(texts).toEqual(expect.arrayContaining(plans));
  expect(page.querySelectorAll("img")).toHaveLength(0);
  expect(page.querySelector(".thresholds").textContent).toMatch(/to find left.*recall 70%/s);
});

test("the other commands do not load the plotting library", () => {
  expect(readFileSync(CLI, "utf8")).not.toContain("@observablehq/plot");
});
