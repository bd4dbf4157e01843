import { readFileSync, rmSync } from "node:fs";
import { parseHTML } from "linkedom";
import { beforeAll, expect, test } from "vitest";
import { CLI, lines, scratchFolder } from "../cli/support";

const { path, write, run } = scratchFolder();
const TAG = "</text></svg><img src=x>&amp;";
const row = (at: number) => (at % 2 ? `9.${at},<u>red,${TAG}` : `1.${at},<u>blue,low`);

function report(commandLine: string) {
  const { stdout, status } = run(`report ${commandLine} -o -`);
  expect(status).toBe(0);
  expect(stdout).not.toMatch(/NaN|undefined/);
  return parseHTML(stdout).document;
}

beforeAll(() => {
  write("data.csv", `<script>size,colour,</title>kind\n${lines(40, row)}`);
  write("test.csv", `<script>size,colour,</title>kind\n${lines(9, row)}`);
  expect(run("train data.csv -t </title>kind -o model.hbx").status).toBe(0);
});

test("has every part, and keeps users' text as text", () => {
  const page = report("data.csv -t </title>kind");
  expect(Array.from(page.querySelectorAll("h2"), (heading) => heading.textContent)).toEqual([
    "Scores",
    "Confusion matrix",
    "Importances",
    "Margins and the error bound",
    "Rules",
    "Boxes",
    "Model and data",
  ]);
  expect(page.querySelectorAll(".wide svg")).toHaveLength(4);
  expect(page.querySelectorAll("script, img, u, link, [src], [href]")).toHaveLength(0);
  expect(page.querySelector(".classes tbody th").textContent).toBe(TAG);
  expect(page.querySelector("h1").textContent).toBe("Predicting </title>kind");
});

test("never scores a model on rows that it knows to be its training rows", () => {
  expect(report("model.hbx data.csv").body.textContent).toMatch(/5-fold cross-validation.*out of bag/s);
  expect(report("model.hbx test.csv").body.textContent).toMatch(/Scores on the rows of test\.csv/);
});

test.each(["iol-gfmm", "fh-des"])("works for %s, and is named after the data", (model) => {
  expect(run(`report data.csv -t </title>kind --model ${model}`).stdout).toMatch(/Saved to +data\.html/);
  expect(readFileSync(path("data.html"), "utf8")).toContain("Only Random Hyperboxes");
  rmSync(path("data.html"));
});

test("the other commands do not load the plotting library", () => {
  expect(readFileSync(CLI, "utf8")).not.toContain("@observablehq/plot");
});
