// Connects the plot's controls to the learner, which runs in a worker.

import { addChoices, byId, showFigures, showStatus } from "../dom";
import { BACKEND_NAMES, count, duration, percent } from "../format";
import { oneAtATime } from "../one-at-a-time";
import { Remote } from "../remote";
import { onDrawing } from "./brush";
import { LEARNERS, optionsFor } from "./learners";
import { CLASSES, colourOf, paint, regionImage, type Scene } from "./plot";
import { type Point, SHAPES } from "./shapes";
import type { SketchFunctions, Study } from "./worker";

const BLANK = { mistakes: new Set<number>(), boxes: [], regions: null };

const canvas = byId<HTMLCanvasElement>("plot");
const learner = byId<HTMLSelectElement>("learner");
const theta = byId<HTMLInputElement>("theta");
const layer = byId<HTMLInputElement>("layer");
const worker = new Remote<SketchFunctions>(
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
);

let points: Point[] = [];
let learnt: Omit<Scene, "points"> = BLANK;
let isOutdated = true;

function repaint(): void {
  paint(canvas, { ...learnt, points });
}

function showStudy(study: Study | null): void {
  learnt = study ? { mistakes: study.mistakes, boxes: [], regions: regionImage(study.regions) } : BLANK;
  layer.max = `${study?.layerCount ?? 1}`;
  layer.value = `${1 + (study?.firstLayer ?? 0)}`;
  byId("layer-field").hidden = !study || study.layerCount < 2;
  showStatus("sketch-status", study?.remark ?? "");
  showFigures("sketch-figures", {
    "Boxes in all": count(study?.boxCount ?? 0),
    "Points right": study ? percent(study.accuracy) : "–",
    "A prediction": study ? duration(study.regions.cellMs) : "–",
  });
  if (study) byId("backend").textContent = `Running on ${BACKEND_NAMES[study.backend]}`;
}

async function showLayer(): Promise<void> {
  const { boxes, title, note } = await worker.call("layerAt", layer.valueAsNumber - 1);
  learnt = { ...learnt, boxes };
  byId("layer-value").textContent = `${title} of ${layer.max}`;
  byId("layer-note").textContent = note;
}

const update = oneAtATime(async () => {
  try {
    if (isOutdated) {
      isOutdated = false;
      const settings = { points, kind: LEARNERS[learner.selectedIndex].kind, theta: theta.valueAsNumber };
      showStudy(points.length > 0 ? await worker.call("study", settings) : null);
    }
    if (learnt.regions) await showLayer();
  } catch (error) {
    showStudy(null);
    showStatus("sketch-status", error);
  }
  repaint();
});

function relearn(): void {
  const { kind, note } = LEARNERS[learner.selectedIndex];
  const options = optionsFor(kind, theta.valueAsNumber);
  const hasTheta = "theta" in options;
  byId("learner-note").textContent = note;
  byId("theta-field").hidden = !hasTheta;
  byId("theta-value").textContent = theta.valueAsNumber.toFixed(2);
  byId("snippet").textContent =
    `new ${kind}(${hasTheta ? `{\n  theta: ${theta.value}, scale: false,\n}` : ""}).fit(X, y);`;
  isOutdated = true;
  update();
}

export function startSketch(): void {
  learner.append(...LEARNERS.map(({ title }) => new Option(title)));
  learner.onchange = theta.oninput = relearn;
  layer.oninput = update;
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
