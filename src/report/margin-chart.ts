import * as Plot from "@observablehq/plot";
import { ACCENT, figure, WARNING } from "./drawing";
import type { Markup } from "./markup";

const MARGIN_BINS = 20;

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
