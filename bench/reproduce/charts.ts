// The figures of the reproduction and the benchmarks, drawn by Observable Plot as SVG files that stand alone.

import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { BonferroniDunnResult } from "../../src/index";

export interface Chart {
  readonly title: string;
  readonly xTitle: string;
  readonly yTitle: string;
  /** Points whose y is NaN are left out. */
  readonly series: readonly {
    readonly label: string;
    readonly points: readonly { x: number; y: number }[];
  }[];
  readonly hasLines?: boolean;
  readonly isLogX?: boolean;
}

const WIDTH = 820;
const ROW_HEIGHT = 22;
const INK = "#222";
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const AXIS = { grid: true, nice: true, labelAnchor: "center", labelArrow: false } as const;

function svgOf(title: string, { marks = [], ...options }: Plot.PlotOptions): string {
  const svg = Plot.plot({
    document: parseHTML("<!doctype html><html><body></body></html>").document,
    ariaLabel: title,
    width: WIDTH,
    marginTop: 44,
    marginBottom: 50,
    marks: [...marks, Plot.text([title], { frameAnchor: "top", dy: -32, fontWeight: "bold" })],
    ...options,
  });
  // Plot's style sheet only fits a drawing into a page.
  svg.querySelector("style")?.remove();
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  // The white ground keeps it legible on a dark page.
  svg.setAttribute("style", `background: white; color: ${INK}; font-size: 13px`);
  return `${svg.outerHTML}\n`;
}

export interface LabelledChart extends Pick<Chart, "title" | "xTitle" | "yTitle"> {
  readonly points: readonly { label: string; x: number; y: number; isStressed: boolean }[];
}

/** Points on a logarithmic x axis. Their labels stand in a column on the right, so that close points stay legible. */
export function labelledChart({ title, xTitle, yTitle, points }: LabelledChart): string {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top] = [Math.min(...xs) / 1.3, Math.max(...xs) * 1.3, Math.max(...ys)];
  const lineHeight = (top - Math.min(...ys)) / 14;
  let above = Number.POSITIVE_INFINITY;
  const placed = points
    .toSorted((first, second) => second.y - first.y)
    .map((point) => {
      above = Math.min(point.y, above - lineHeight);
      return { ...point, labelY: above, colour: point.isStressed ? COLOURS[0] : "#666" };
    });
  return svgOf(title, {
    height: 380,
    marginLeft: 70,
    marginRight: 200,
    x: { ...AXIS, label: xTitle, type: "log", domain: [left, right], nice: false, tickFormat: "~f" },
    y: { ...AXIS, label: yTitle },
    marks: [
      Plot.link(placed, {
        x1: "x",
        y1: "y",
        x2: right,
        y2: "labelY",
        stroke: "colour",
        strokeDasharray: "2 3",
      }),
      Plot.dot(placed, { x: "x", y: "y", fill: "colour", r: 6 }),
      Plot.text(placed, { x: right, y: "labelY", text: "label", fill: "colour", textAnchor: "start", dx: 6 }),
    ],
  });
}

export function chart({ title, xTitle, yTitle, series, hasLines, isLogX }: Chart): string {
  const points = series.flatMap(({ label, points }) => points.map((point) => ({ ...point, label })));
  const labels = series.map(({ label }) => label);
  return svgOf(title, {
    height: 380,
    marginLeft: 70,
    marginRight: 240,
    x: { ...AXIS, label: xTitle, type: isLogX ? "log" : "linear", tickFormat: isLogX ? "~f" : undefined },
    y: { ...AXIS, label: yTitle },
    color: { domain: labels, range: COLOURS },
    marks: [
      points.some(({ y }) => y < 0) ? Plot.ruleY([0]) : null,
      hasLines ? Plot.line(points, { x: "x", y: "y", stroke: "label" }) : null,
      Plot.dot(points, { x: "x", y: "y", fill: "label", r: 3.5 }),
      // Plot's own legend is HTML, which an SVG file cannot hold.
      labels.map((label, at) =>
        Plot.text([label], {
          text: () => `● ${label}`,
          fill: () => label,
          frameAnchor: "top-right",
          textAnchor: "start",
          dx: 20,
          dy: ROW_HEIGHT * at,
        }),
      ),
    ],
  });
}

/** Mean ranks, and the band in which the Bonferroni-Dunn test cannot tell a method from the first (Demšar, 2006). */
export function rankChart(
  title: string,
  methods: readonly string[],
  { meanRanks, criticalDifference, differs }: BonferroniDunnResult,
): string {
  const ranked = methods.map((method, at) => ({
    label: `${method} (${meanRanks[at].toFixed(2)})`,
    rank: meanRanks[at],
    colour: differs[at] ? INK : COLOURS[0],
  }));
  const band = { x1: meanRanks[0] - criticalDifference, x2: meanRanks[0] + criticalDifference };
  return svgOf(title, {
    height: 100 + ROW_HEIGHT * methods.length,
    marginLeft: 220,
    x: {
      label: `Mean rank. The band is within the critical difference, ${criticalDifference.toFixed(2)}, of ${methods[0]}`,
      labelAnchor: "center",
      labelArrow: false,
      domain: [1, methods.length],
      ticks: methods.map((_, at) => at + 1),
      tickFormat: "d",
      clamp: true,
    },
    y: { label: null, grid: true, tickSize: 0 },
    marks: [
      Plot.rect([band], { x1: "x1", x2: "x2", fill: COLOURS[0], fillOpacity: 0.15 }),
      Plot.dot(ranked, { x: "rank", y: "label", fill: "colour", r: 4.5, sort: { y: "x" } }),
    ],
  });
}
