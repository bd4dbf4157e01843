import * as Plot from "@observablehq/plot";
import { sum } from "../core/arrays";
import { labelText, nameOf } from "../core/wording";
import type { ConfusionMatrix, FeatureImportance } from "../index";
import { ACCENT, figure, roomFor, shortened, WARNING } from "./drawing";
import type { Markup } from "./markup";

const LARGEST_CELL = 72;
const SMALLEST_LABELLED_CELL = 22;
const BAR_HEIGHT = 24;
const MARGIN_BINS = 20;

/** `shown` lists the classes to draw. A cell's shade is its share of all rows of its true class. */
export function confusionChart({ classes, counts }: ConfusionMatrix, shown: readonly number[]): Markup {
  const cells = shown.flatMap((actual) =>
    shown.map((predicted) => {
      const count = counts[actual][predicted];
      return { actual, predicted, count, share: count / Math.max(1, sum(counts[actual])) };
    }),
  );
  type Square = (typeof cells)[number];
  const names = classes.map(labelText);
  return figure("Confusion matrix", (width) => {
    const room = roomFor(names, 0.7 * width);
    const marginLeft = room + 32;
    const side = Math.min(LARGEST_CELL, (width - marginLeft - 4) / shown.length);
    const isTurned = room > side;
    const marginTop = isTurned ? room + 32 : 44;
    const axis = { type: "band", domain: shown, tickSize: 0, padding: 0.05 } as const;
    const tickFormat = (at: number) => shortened(names[at], room);
    const place = { x: "predicted", y: "actual" };
    const fill = ({ actual, predicted, count }: Square) =>
      actual === predicted || !count ? ACCENT : WARNING;
    return {
      width: marginLeft + side * shown.length + 4,
      height: marginTop + side * shown.length + 4,
      ...{ marginLeft, marginTop, marginRight: 4, marginBottom: 4 },
      x: { ...axis, tickFormat, axis: "top", label: "predicted", tickRotate: isTurned ? -90 : 0 },
      y: { ...axis, tickFormat, label: "true" },
      opacity: { type: "identity" },
      marks: [
        Plot.cell(cells, {
          ...place,
          fill,
          fillOpacity: ({ share }) => 0.04 + 0.96 * Math.sqrt(share),
          rx: 3,
        }),
        Plot.text(side < SMALLEST_LABELLED_CELL ? [] : cells.filter(({ count }) => count > 0), {
          ...place,
          text: "count",
          fontSize: Math.min(14, 0.4 * side),
          fill: ({ share }) => (share > 0.5 ? "white" : "black"),
        }),
      ],
    };
  });
}

export function importanceChart(importances: readonly FeatureImportance[]): Markup {
  const names = importances.map(nameOf);
  const values = importances.map(({ importance }) => importance);
  return figure("Importance of each column", (width) => {
    const room = roomFor(names, width);
    return {
      height: BAR_HEIGHT * names.length + 44,
      ...{ marginLeft: room + 12, marginTop: 0, marginBottom: 44 },
      x: { label: "rise in Brier score", grid: true, ticks: width / 120, nice: true },
      y: { type: "band", label: null, tickSize: 0, tickFormat: (at: number) => shortened(names[at], room) },
      marks: [Plot.barX(values, { x: (value) => value, y: (_, at) => at, fill: ACCENT }), Plot.ruleX([0])],
    };
  });
}

export function marginChart(margins: readonly number[]): Markup {
  const bins = Array.from({ length: MARGIN_BINS }, (_, at) => ({
    from: (2 * at) / MARGIN_BINS - 1,
    to: (2 * (at + 1)) / MARGIN_BINS - 1,
    rows: 0,
  }));
  // Bins are closed on the right, so that a tied vote counts as lost.
  for (const margin of margins) bins[Math.max(0, Math.ceil(((margin + 1) * MARGIN_BINS) / 2) - 1)].rows++;
  return figure("Histogram of the margins", (width) => ({
    height: 240,
    ...{ marginLeft: 52, marginTop: 28, marginBottom: 44 },
    x: { label: "margin", domain: [-1, 1], ticks: width / 90 },
    y: { label: "rows", grid: true, ticks: 5 },
    marks: [
      Plot.rectY(bins, {
        x1: "from",
        x2: "to",
        y: "rows",
        insetLeft: 1,
        fill: ({ to }) => (to > 0 ? ACCENT : WARNING),
      }),
      Plot.ruleY([0]),
    ],
  }));
}
