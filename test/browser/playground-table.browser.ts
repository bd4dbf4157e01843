import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { load } from "../../src/index";
import { lines } from "../cli/support";
import { download, giveFile, openPlayground, settled, textOf, train } from "./visitor";

/** `kind` follows `size`, `town` follows `zone`, and `mass` is continuous. */
const cells = (row) => [
  `R${1000 + row}`,
  row % 50,
  row % 3,
  3000.5 + 7 * row,
  ["Bern", "Oslo", "Rome"][row % 3],
  row % 50 < 25 ? "small" : "large",
];
const TABLE = `id,size,zone,mass,town,kind\n${lines(200, (row) => cells(row).join())}`;

const fieldOf = (page, name, part = "#columns") =>
  page.locator(`${part} label[title="${name}"] :is(select, input)`);
const readingOf = (page, name) => fieldOf(page, name).locator("option:checked").textContent();
const focusOf = (page) => page.evaluate(() => document.activeElement.id);
const modelOf = async (page) => load((await download(page)).bytes);

async function withTable(content = TABLE) {
  const page = await openPlayground();
  await giveFile(page, content);
  return page;
}

/** Presses Train, and runs `interrupt` in the page as soon as the worker reports that it is training. */
function duringTraining(page, interrupt) {
  return page.evaluate(`new Promise((resolve) => {
    const status = document.getElementById("table-status");
    new MutationObserver((_, observer) => {
      if (!status.textContent.includes("trial")) return;
      observer.disconnect();
      resolve((${interrupt})());
    }).observe(status, { childList: true });
    document.getElementById("train").click();
  })`);
}

test("a file becomes a model to download, and its text stays text", async () => {
  const rows = lines(80, (row) => `${row % 40},5;<u>${row % 2}</u>;${row % 40 < 20 ? "<b>low</b>" : "007"}`);
  const page = await withTable(`\uFEFF<i>size</i>;;<s>kind</s>\n${rows}`);
  expect(await page.locator("#target option").allTextContents()).toEqual([
    "<i>size</i>",
    "Unnamed: 1",
    "<s>kind</s>",
  ]);
  await train(page);
  await textOf(page, "#answer").toContain("<b>low</b>");
  expect(await page.textContent("#class-scores")).toContain("<b>low</b>");
  expect(await page.locator("#table :is(b, i, s, u)").count()).toBe(0);
  const model = await modelOf(page);
  expect(model.kind).toBe("HyperboxClassifier");
  expect(model.predict([3, 35].map((size) => [size, "<u>0</u>"]))).toEqual(["<b>low</b>", "007"]);
});

describe("results belong to the settings that are shown", () => {
  const CHANGES = [
    ["#target", "town", "town", "HyperboxClassifier"],
    ["#model", "boosted", "kind", "BoostedHyperboxes"],
    ['#columns label[title="zone"] select', "ignore", "kind", "HyperboxClassifier"],
  ];

  async function expectFreshResults(page, target, kind) {
    await settled(page);
    expect(await page.isVisible("#results")).toBe(false);
    await train(page);
    expect(await page.textContent("#results-title")).toBe(`Predicting “${target}” with ${kind}`);
    const { name, bytes } = await download(page);
    expect([name, load(bytes).targetName, load(bytes).kind]).toEqual([`mine-${target}.hbx`, target, kind]);
  }

  test.each(CHANGES)("when %s changes after training", async (field, value, target, kind) => {
    const page = await withTable();
    await train(page);
    expect(await page.isVisible("#download")).toBe(true);
    await page.selectOption(field, value);
    await expectFreshResults(page, target, kind);
  });

  test.each(CHANGES)("when %s changes during training", async (field, value, target, kind) => {
    const page = await withTable();
    const [trainer] = page.workers().slice(-1);
    const stopped = trainer.waitForEvent("close");
    await duringTraining(
      page,
      `() => Object.assign(document.querySelector('${field}'), { value: "${value}" })
        .dispatchEvent(new Event("change", { bubbles: true }))`,
    );
    await stopped;
    await expectFreshResults(page, target, kind);
  });

  test("when another file is opened", async () => {
    const page = await withTable();
    await train(page);
    await giveFile(page, TABLE.replace("kind", "sort"));
    await expectFreshResults(page, "sort", "HyperboxClassifier");
  });
});

test("Cancel ends the worker in the same task, and Train then starts afresh", async () => {
  const page = await withTable();
  const stopped = page.workers().at(-1).waitForEvent("close");
  const shown = await duringTraining(page, () => {
    document.getElementById("cancel").click();
    return [document.getElementById("table-status").textContent, document.getElementById("progress").hidden];
  });
  expect(shown).toEqual(["Cancelled.", true]);
  await stopped;
  expect([await page.textContent("#table-status"), await page.isVisible("#results")]).toEqual([
    "Cancelled.",
    false,
  ]);
  await train(page);
  expect((await modelOf(page)).classes).toEqual(["large", "small"]);
});

test("reading can be cancelled too", async () => {
  const page = await openPlayground();
  await page.evaluate(() => ["example", "cancel"].map((id) => document.getElementById(id).click()));
  expect(await page.textContent("#table-status")).toBe("Cancelled.");
  await train(page);
  expect(await page.textContent("#results-title")).toContain("“outcome”");
});

test.each([
  ["mass", "looks continuous"],
  ["id", "looks like an identifier"],
])("the target %s is refused, and no model is offered", async (target, cause) => {
  const page = await withTable();
  await train(page);
  await page.selectOption("#target", target);
  await textOf(page, "#table-status.failed").toContain(cause);
  await train(page);
  expect(await page.textContent("#table-status.failed")).toContain(cause);
  expect(await page.isVisible("#download")).toBe(false);
});

test("a fault's line counts blank lines, and the setting that a message names mends the file", async () => {
  const page = await withTable("a,b\n1,x\n\n\n2,y,3\n");
  expect(await page.textContent("#table-status")).toContain("mine.csv, line 5: found 3 cells; expected 2");
  await giveFile(page, Buffer.from(TABLE.replaceAll("Bern", "Köln"), "latin1"));
  expect(await page.textContent("#table-status")).toContain("the setting “Encoding: windows-1252”");
  await page.selectOption("[name=encoding]", "windows-1252");
  await train(page);
  expect((await modelOf(page)).columns[4].categories).toContain("Köln");
});

test("the page says how each column was read and how many rows were left out, and takes other kinds", async () => {
  const page = await withTable(`${TABLE}R1,1,1,1,Oslo,\nR2,2,2,2,Rome,\n`);
  expect(await page.textContent("#file-summary")).toContain(
    "Read 200 rows of 6 columns. Left out 2 more rows",
  );
  const readings = await Promise.all(["zone", "town", "kind"].map((name) => readingOf(page, name)));
  expect(readings).toEqual(["Numbers", "Categories", "To predict"]);
  await fieldOf(page, "zone").selectOption("categorical");
  await fieldOf(page, "mass").selectOption("ignore");
  await train(page);
  expect(await readingOf(page, "id")).toBe("Left out: identifier");
  expect(await page.textContent("#results-warning")).toContain("“size” alone tells the answer");
  const kinds = Object.fromEntries((await modelOf(page)).columns.map(({ name, kind }) => [name, kind]));
  expect(kinds).toEqual({ id: "ignored", size: "number", zone: "category", town: "category" });
});

test("in a wide file, a column is found by its name", async () => {
  const names = Array.from({ length: 300 }, (_, place) => `c${place}`);
  const page = await withTable(`${names}\n${lines(20, (row) => names.map(() => row % 2).join())}`);
  expect(await fieldOf(page, "c250").count()).toBe(0);
  await page.fill("#find", "C250");
  expect(await readingOf(page, "c250")).toBe("Numbers");
});

test.each(["hyperbox-classifier", "boosted", "random-hyperboxes", "paper"])(
  "%s shows its scores and importances, and answers for an edited row as its file does",
  async (name) => {
    const page = await withTable();
    await page.selectOption("#model", name);
    await train(page);
    expect(Number(await page.textContent("dt:text('ROC AUC') + dd"))).toBeGreaterThan(0.9);
    expect(await page.textContent("#importances span")).toBe("size");
    await page.fill("#row-number", "4");
    await textOf(page, "#row-note").toContain("line 5 of the file, where “kind” is “small”");
    await fieldOf(page, "size", "#cells").fill("44");
    await textOf(page, "#reasons span").toBe("size: 44");
    expect(await page.textContent("#answer")).toBe("The model answers “large”");
    const [[large]] = (await modelOf(page)).predictProba([cells(3).slice(0, -1).with(1, 44)]);
    expect(await page.textContent("#probabilities .figure")).toBe(`${(100 * large).toFixed(1)}%`);
  },
);

test("a date is edited as a date, and is one reason", async () => {
  const page = await withTable(readFileSync("test/cases/dates-iso.csv"));
  await train(page);
  await textOf(page, "#answer").toContain("“late”");
  await fieldOf(page, "day", "#cells").fill("2023-01-02T10:00");
  await textOf(page, "#answer").toContain("“early”");
  const reasons = await page.locator("#reasons [title]").allTextContents();
  expect(reasons.filter((reason) => !reason.startsWith("x: "))).toEqual(["day: 2023-01-02T10:00"]);
});

test("the keyboard's focus is never lost", async () => {
  const page = await withTable();
  await fieldOf(page, "zone").press("ArrowDown");
  await settled(page);
  expect(await fieldOf(page, "zone").evaluate((field) => [field.value, field.matches(":focus")])).toEqual([
    "numeric",
    true,
  ]);
  await page.focus("#cancel");
  await duringTraining(page, () => document.activeElement.click());
  expect(await focusOf(page)).toBe("cancel");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expect.poll(() => focusOf(page)).toBe("results-title");
  await page.keyboard.press("Tab");
  expect(await focusOf(page)).toBe("download");
});

test("the results fit a phone, however long the names are", async () => {
  const page = await withTable(TABLE.replace(/size|kind|small/g, (word) => word.repeat(30)));
  await page.setViewportSize({ width: 360, height: 740 });
  await train(page);
  await page.click("text=The full explanation");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
