// How well the probabilities rank the rows, and whether they can be taken at their word.

import * as Plot from "@observablehq/plot";
import { show } from "../core/errors";
import { labelText, percent } from "../core/wording";
import { type Label, type ThresholdScore, thresholdCurve } from "../index";
import { ACCENT, type Colours, GUIDE, legend, MOST_COLOURS, panel } from "./drawing";
import type { Findings, ListedThreshold, Predictions, Scores } from "./findings";
import { html, type Markup, section, table } from "./markup";

/** A curve is drawn through points that lie about this far apart. */
const CURVE_STEP = 0.004;
const CALIBRATION = { bins: 10, leastRows: 20 };

interface Point {
  readonly x: number;
  readonly y: number;
}

/** The class that is sought. Without one, as many as have colours: those with the lowest F1. */
export function classesToDraw({ scores, predictions }: Findings): Label[] {
  if (scores.label !== null) return [scores.label];
  const present = scores.classScores.filter(
    ({ label, support }) => support > 0 && predictions.classes.includes(label),
  );
  const hardest = present.toSorted((a, b) => a.f1 - b.f1).slice(0, MOST_COLOURS);
  return present.filter((score) => hardest.includes(score)).map(({ label }) => label);
}

/** Says which classes a chart has, if not all. */
export function drawnNote({ label, classScores }: Scores, drawn: readonly Label[]): string {
  const isPart = label === null && drawn.length === MOST_COLOURS && classScores.length > MOST_COLOURS;
  return isPart ? ` The ${drawn.length} classes with the lowest F1 are drawn.` : "";
}

function thinned(points: readonly Point[]): Point[] {
  let last = points[0];
  return points.filter((point, at) => {
    const isKept =
      at === 0 || at === points.length - 1 || Math.hypot(point.x - last.x, point.y - last.y) >= CURVE_STEP;
    if (isKept) last = point;
    return isKept;
  });
}

function unitSquare(x: string, y: string, marks: Plot.Markish[]): Plot.PlotOptions {
  const axis = { domain: [0, 1], ticks: 5, grid: true, labelArrow: "none" } as const;
  return {
    ...{ height: 276, marginLeft: 34, marginRight: 12, marginTop: 26, marginBottom: 42 },
    x: { ...axis, label: x },
    y: { ...axis, label: y },
    marks,
  };
}

function guide(from: number, to: number): Plot.Markish {
  return Plot.line([from, to], {
    x: (_, at) => at,
    y: (value) => value,
    stroke: GUIDE,
    strokeDasharray: "4 3",
  });
}

/** The mean probability and the share that came true, in bins. Without a label, it is that of each row's likeliest class. */
function calibrationOf(
  { y, probabilities, classes, sampleWeight }: Predictions,
  label: Label | null,
): Point[] {
  const bins = Array.from({ length: CALIBRATION.bins }, () => ({ rows: 0, weight: 0, promised: 0, kept: 0 }));
  for (const [row, truth] of y.entries()) {
    const [shares, weight] = [Array.from(probabilities[row] ?? []), sampleWeight?.[row] ?? 1];
    if (shares.length === 0 || weight === 0) continue;
    const place = label === null ? shares.indexOf(Math.max(...shares)) : classes.indexOf(label);
    const bin = bins[Math.min(CALIBRATION.bins - 1, Math.floor(CALIBRATION.bins * shares[place]))];
    bin.rows++;
    bin.weight += weight;
    bin.promised += weight * shares[place];
    bin.kept += weight * Number(truth === classes[place]);
  }
  // A bin of a few rows would show only chance, so it joins the one before.
  const merged: typeof bins = [];
  for (const bin of bins.filter(({ rows }) => rows > 0)) {
    const last = merged.at(-1);
    if (!last || Math.min(last.rows, bin.rows) >= CALIBRATION.leastRows) merged.push(bin);
    else for (const key of ["rows", "weight", "promised", "kept"] as const) last[key] += bin[key];
  }
  return merged.map(({ weight, promised, kept }) => ({ x: promised / weight, y: kept / weight }));
}

function calibrationPanel(predictions: Predictions, label: Label | null, colour: string): Markup {
  const points = calibrationOf(predictions, label);
  const marks = [
    guide(0, 1),
    Plot.line(points, { x: "x", y: "y", stroke: colour }),
    Plot.dot(points, { x: "x", y: "y", fill: colour }),
  ];
  const [x, y] =
    label === null
      ? ["probability of the answer", "share that is right"]
      : ["probability", "share in the class"];
  return panel(
    "Calibration",
    unitSquare(x, y, marks),
    "On the dashed line, a probability of 0.8 comes true 8 times in 10.",
  );
}

function curvePanels(predictions: Predictions, drawn: readonly Label[], colours: Colours): Markup[] {
  const { y, probabilities, classes, sampleWeight } = predictions;
  const curves = drawn.map((label) => thresholdCurve(y, probabilities, classes, { label, sampleWeight }));
  const lines = (pointsOf: (curve: ThresholdScore[]) => Point[], curve: Plot.CurveName) =>
    curves.map((own, at) =>
      Plot.line(thinned(pointsOf(own)), { x: "x", y: "y", curve, stroke: colours(drawn[at]) ?? ACCENT }),
    );
  const roc = lines(
    (curve) => [{ x: 0, y: 0 }, ...curve.map((at) => ({ x: at.falsePositiveRate, y: at.recall }))],
    "linear",
  );
  const precision = lines(
    (curve) => [{ x: 0, y: curve[0].precision }, ...curve.map((at) => ({ x: at.recall, y: at.precision }))],
    "step-before",
  );
  const classShare = curves.length === 1 ? curves[0].at(-1)?.precision : undefined;
  return [
    panel(
      "ROC curve",
      unitSquare("share of other rows flagged", "recall", [guide(0, 1), roc]),
      "Nearer the top left is better. Guessing gives the dashed line.",
    ),
    panel(
      "Precision and recall",
      unitSquare("recall", "precision", [
        classShare === undefined ? null : guide(classShare, classShare),
        precision,
      ]),
      `Nearer the top right is better.${classShare === undefined ? "" : " Guessing gives the dashed line."}`,
    ),
  ];
}

function thresholdTable(thresholds: readonly ListedThreshold[], label: Label | null): Markup | null {
  if (thresholds.length === 0) return null;
  const rows = thresholds.map(({ goal, threshold, precision, recall, flagged }) => [
    goal,
    threshold,
    ...[precision, recall, flagged].map(percent),
  ]);
  return table(
    "thresholds",
    [`to find ${labelText(label)}`, "threshold", "precision", "recall", "rows flagged"],
    rows,
  );
}

/** Null if the rows do not hold two classes to rank. */
export function rankingSection(findings: Findings, drawn: readonly Label[], colours: Colours): Markup | null {
  const { scores, predictions, thresholds } = findings;
  const { label } = scores;
  if (scores.rocAuc === null || drawn.length === 0) return null;
  const lead =
    `A row is flagged as ${label === null ? "a class" : show(label)} if its probability of that class reaches a threshold. ` +
    "Recall is the share of the class that is flagged, and precision the share of the flagged rows that belong to it. " +
    `The first two charts show every threshold.${drawnNote(scores, drawn)}`;
  const colour = (label === null ? null : colours(label)) ?? "currentColor";
  const panels = [...curvePanels(predictions, drawn, colours), calibrationPanel(predictions, label, colour)];
  const key = label === null ? legend(drawn, colours) : null;
  return section(
    "Ranking and thresholds",
    lead,
    html`${key}<div class="panels">${panels}</div>${thresholdTable(thresholds, label)}`,
  );
}
