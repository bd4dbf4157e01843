import { expect, test } from "vitest";
import { regionsOf } from "../../examples/playground/sketch/regions";
import { Fmnn } from "../../src/index";
import { openPlayground, textOf } from "./visitor";

const boxCount = async (page) => Number((await page.textContent("#sketch-figures dd")).replace(",", ""));
const pickLearner = (page, label) => page.selectOption("#learner", { label });

test("boxes follow theta, and every learner follows the brush", async () => {
  const page = await openPlayground();
  const before = await boxCount(page);
  await page.fill("#theta", "0.04");
  await expect.poll(() => boxCount(page)).toBeGreaterThan(before);
  for (const label of await page.locator("#learner option").allTextContents()) {
    await page.click("text=Empty");
    await textOf(page, "dt:text('Points right') + dd").toBe("–");
    await pickLearner(page, label);
    await page.click("#plot", { position: { x: 50, y: 50 } });
    await textOf(page, "dt:text('Points right') + dd").toBe("100.0%");
  }
});

test("the box of a single point shows around it", async () => {
  const page = await openPlayground();
  await page.click("text=Empty");
  await page.click("#plot", { position: { x: 50, y: 50 } });
  await expect.poll(() => boxCount(page)).toBe(1);
  const opacityAt = (offset) =>
    page
      .locator("#plot")
      .evaluate((plot, at) => plot.getContext("2d").getImageData(at, at, 1, 1).data[3], 50 + offset);
  // Just beyond the dot, on the way to the box's corner.
  await expect.poll(async () => (await opacityAt(4)) - (await opacityAt(40))).toBeGreaterThan(20);
});

test("where two classes tie, no cell gets a colour by rounding", async () => {
  // Beyond both points in the other two corners, the sums of the gaps to them are equal.
  const model = new Fmnn({ scale: false }).fit(
    [
      [0.43, 0.43],
      [0.57, 0.57],
    ],
    [0, 1],
  );
  const { side, labels } = await regionsOf(model, 100);
  const corner = labels.filter((_, cell) => cell % side < 40 && cell / side < 40);
  expect(new Set(corner)).toEqual(new Set([-1]));
  expect([labels[60 * side + 40], labels[40 * side + 60]]).toEqual([0, 1]);
});

test("the ensemble opens on a member with both axes, and the boosted models show their rounds", async () => {
  const page = await openPlayground();
  await pickLearner(page, "Random Hyperboxes (ensemble)");
  await textOf(page, "#layer-note").toContain("on both axes");
  await pickLearner(page, "Boosted hyperboxes");
  await textOf(page, "#layer-value").toMatch(/^round 1 of \d+$/);
  expect(await page.isVisible("#theta")).toBe(false);
  await page.fill("#layer", "7");
  await textOf(page, "#layer-value").toMatch(/^round 7 /);
  await pickLearner(page, "HyperboxClassifier (recommended)");
  await textOf(page, "#sketch-status").toContain("Parts kept");
});

test.each([
  [360, 640],
  [740, 360],
])("on a phone of %i by %i, the whole plot is in view beside each slider", async (width, height) => {
  const page = await openPlayground();
  await page.setViewportSize({ width, height });
  await pickLearner(page, "Random Hyperboxes (ensemble)");
  for (const id of ["#theta", "#layer"]) {
    await page.locator(id).waitFor();
    await page.locator(id).evaluate((slider) => slider.scrollIntoView({ block: "end" }));
    const [plot, slider] = await Promise.all(["#plot", id].map((each) => page.locator(each).boundingBox()));
    expect(plot.y).toBeGreaterThanOrEqual(0);
    expect(plot.y + plot.height).toBeLessThanOrEqual(slider.x > plot.x + plot.width ? height : slider.y);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
});

test("the benchmark runs, keeps the focus, and fits a phone", async () => {
  const page = await openPlayground();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.press("#start", "Enter");
  await textOf(page, "#race-status").toBe("Both backends gave the same labels.");
  expect(
    await page.evaluate(() => [document.activeElement.id, document.documentElement.scrollWidth]),
  ).toEqual(["start", 360]);
});
