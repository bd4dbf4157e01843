// Connects the plot's controls to the learner.

import { addChoices, byId, showFigures, showStatus } from "../dom";
import { count, duration, percent } from "../format";
import { onDrawing } from "./brush";
import { LEARNERS } from "./learners";
import { CLASSES, colourOf, paint, regionImage } from "./plot";
import { type Point, SHAPES } from "./shapes";
import { type Study, study } from "./study";

const canvas = byId<HTMLCanvasElement>("plot");
const learner = byId<HTMLSelectElement>("learner");
const theta = byId<HTMLInputElement>("theta");
const member = byId<HTMLInputElement>("member");

let points: Point[] = [];
let shown: (Study & { image: CanvasImageSource }) | null = null;
let isStale = false;
let isLearning = false;

function repaint(): void {
  byId("member-value").textContent = `${member.value} of ${member.max}`;
  const boxes = shown?.model.boxes(member.valueAsNumber - 1) ?? [];
  paint(canvas, { points, boxes, regions: shown?.image ?? null });
}

function show(found: Study | null): void {
  shown = found && { ...found, image: regionImage(found.regions) };
  member.max = `${found?.members ?? 1}`;
  byId("member-field").hidden = member.max === "1";
  showFigures("sketch-figures", {
    Boxes: count(found?.model.boxCount ?? 0),
    "Points right": found ? percent(found.accuracy) : "–",
    "A prediction": found ? duration(found.predictMs / found.regions.labels.length) : "–",
  });
  repaint();
}

function describeSettings(): void {
  const { Kind, note } = LEARNERS[learner.selectedIndex];
  byId("learner-note").textContent = note;
  byId("theta-value").textContent = theta.valueAsNumber.toFixed(2);
  byId("snippet").textContent =
    `new ${new Kind().kind}({\n  theta: ${theta.value}, scale: false,\n}).fit(X, y);`;
}

/** Changes that arrive during a run are served together by the next, so that a drag never builds a queue. */
async function relearn(): Promise<void> {
  describeSettings();
  isStale = true;
  if (isLearning) return;
  isLearning = true;
  while (isStale) {
    isStale = false;
    try {
      show(
        points.length > 0 ? await study(points, LEARNERS[learner.selectedIndex], theta.valueAsNumber) : null,
      );
      showStatus("sketch-status", "");
    } catch (error) {
      show(null);
      showStatus("sketch-status", error);
    }
  }
  isLearning = false;
}

export function startSketch(): void {
  learner.append(...LEARNERS.map(({ title }) => new Option(title)));
  learner.onchange = theta.oninput = relearn;
  member.oninput = repaint;
  addChoices("shapes", Object.keys(SHAPES), (index) => {
    points = Object.values(SHAPES)[index]();
    relearn();
  });
  let label = 0;
  const brushes = addChoices(
    "brushes",
    CLASSES.map(({ name }) => name),
    (index) => {
      label = index;
    },
  );
  for (const [index, button] of brushes.entries()) {
    button.className = "swatch";
    button.style.setProperty("--swatch", colourOf(index));
  }
  onDrawing(canvas, (x, y) => {
    points.push({ x, y, label });
    repaint();
    relearn();
  });
  new ResizeObserver(repaint).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").onchange = repaint;
}
