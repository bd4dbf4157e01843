// One member's largest boxes on parallel coordinates: an axis for each column, and a band for each box.

import * as Plot from "@observablehq/plot";
import { sum } from "../core/arrays";
import { nameOf, roundestBetween, significant } from "../core/wording";
import { type CategoryColumn, FIRST_CATEGORY, MISSING_CATEGORY, valueAt } from "../data/columns";
import { rowsByClass } from "../data/labels";
import type { BoxScorer } from "../fitted/box-scorer";
import type { Fitted } from "../fitted/classifier";
import type { FeatureImportance } from "../index";
import { boundsOf, codesOf, holdsCategory, missingCoordinates, placeOf } from "../inspect/explain/near-box";
import type { Boxes } from "../kernel/contract/prediction";
import { type Colours, colouredLabel, figure, shortened } from "./drawing";
import { html, type Markup, section } from "./markup";

const MOST_AXES = 8;
const MOST_BOXES = 12;
const MOST_CLASSES = 8;
const AXIS_SPACING = 84;
/** Pixels for the text of a tick. */
const TICK_ROOM = 76;
const MARGIN = TICK_ROOM / 2;
/** A box with no width on an axis is drawn this wide. */
const LEAST_WIDTH = 0.008;

interface Tick {
  readonly at: number;
  readonly text: string;
}

interface Axis {
  readonly name: string;
  /** From 0 to 1, the most wanted first. */
  readonly ticks: readonly Tick[];
  spanOf(box: number): [number, number];
}

function numberTicks(fitted: Fitted<BoxScorer>, index: number, low: number, high: number): Tick[] {
  const column = fitted.encoder.columns[index];
  if (column.kind !== "number") return [];
  const missingAt = missingCoordinates(fitted)[index];
  return [0, 1, 0.5].map((share) => {
    const at = low + share * (high - low);
    const [from, to] = fitted.scorer.scaledRangeOf(index, at, at).map((scaled) => valueAt(column, scaled));
    const value = from < to ? roundestBetween(from, to) : significant(from, 4);
    return { at, text: at === missingAt ? "missing" : String(value) };
  });
}

function categoryTicks({ categories }: CategoryColumn, codes: Float32Array): Tick[] {
  const ticks = categories.map((name, at) => ({ at: codes[FIRST_CATEGORY + at], text: String(name) }));
  const hasMissing = holdsCategory(codes, MISSING_CATEGORY, [-Infinity, Infinity]);
  return hasMissing ? [...ticks, { at: codes[MISSING_CATEGORY], text: "missing" }] : ticks;
}

/** The ticks that fit on axes of this length without overprinting. */
function fittingTicks(axes: readonly Axis[], length: number): (Tick & { y: number })[] {
  return axes.flatMap(({ ticks }, y) => {
    const kept: Tick[] = [];
    for (const tick of ticks)
      if (kept.every(({ at }) => length * Math.abs(at - tick.at) >= TICK_ROOM)) kept.push(tick);
    return kept.map(({ at, text }) => ({ at, y, text: shortened(text, TICK_ROOM) }));
  });
}

function axisOf(fitted: Fitted<BoxScorer>, boxes: Boxes, axis: number, shown: readonly number[]): Axis {
  const index = boxes.features[axis];
  const column = fitted.encoder.columns[index];
  const bounds = shown.flatMap((box) => boundsOf(boxes, box, axis)).filter((bound) => !Number.isNaN(bound));
  const [low, high] = bounds.length > 0 ? [Math.min(...bounds), Math.max(...bounds)] : [0, 1];
  const unit = (at: number) => (high > low ? (at - low) / (high - low) : 0.5);
  const all =
    column.kind === "category"
      ? categoryTicks(column, codesOf(boxes, axis))
      : numberTicks(fitted, index, low, high);
  const ticks = all
    .filter(({ at }) => at >= low && at <= high)
    .sort((a, b) => Number(bounds.includes(b.at)) - Number(bounds.includes(a.at)))
    .map(({ at, text }) => ({ at: unit(at), text }));
  const spanOf = (box: number): [number, number] => {
    const [from, to] = boundsOf(boxes, box, axis);
    return Number.isNaN(from) ? [0, 1] : [unit(from) - LEAST_WIDTH / 2, unit(to) + LEAST_WIDTH / 2];
  };
  return { name: nameOf(placeOf(fitted, index)), ticks, spanOf };
}

/** A member whose columns matter and whose boxes hold many rows, with its axes in order of importance. */
function chooseView(
  { scorer, encoder }: Fitted<BoxScorer>,
  importances: readonly FeatureImportance[] | null,
) {
  const importanceOf = new Map(importances?.map(({ column, importance }) => [column, importance]));
  const views = scorer.members.map((boxes, member) => {
    const weight = (axis: number) => importanceOf.get(boxes.features[axis]) ?? 0;
    const axes = [...boxes.features.keys()]
      .filter((axis) => encoder.columns[boxes.features[axis]].kind !== "ignored")
      .sort((a, b) => weight(b) - weight(a));
    const shown = largestBoxes(boxes, scorer.classCount);
    const importance = importances ? Math.max(0, sum(axes.slice(0, MOST_AXES).map(weight))) : 1;
    const rows = sum(shown.map((box) => boxes.counts[box]));
    return { member, boxes, axes, shown, worth: importance * Math.log1p(rows) };
  });
  return views
    .filter(({ boxes, axes }) => boxes.labels.length > 0 && axes.length > 0)
    .sort((a, b) => b.worth - a.worth)
    .at(0);
}

/** Equally many for each of the classes with the largest boxes, the largest first. */
function largestBoxes({ labels, counts }: Boxes, classCount: number): number[] {
  const bySize = (a: number, b: number) => counts[b] - counts[a];
  const groups = rowsByClass(labels, classCount)
    .filter(({ length }) => length > 0)
    .map((group) => [...group].sort(bySize))
    .sort((a, b) => bySize(a[0], b[0]))
    .slice(0, MOST_CLASSES);
  return groups.flatMap((group) => group.slice(0, MOST_BOXES / groups.length)).sort(bySize);
}

/** The axes lie one below the other, so that a phone has room for them all and their names read level. */
function drawBands(
  axes: readonly Axis[],
  shown: readonly number[],
  colourOf: (box: number) => string,
): Markup {
  const rows = axes.length > 1 ? [...axes.keys()] : [-0.2, 0.2];
  const bands = shown.flatMap((box) =>
    rows.map((y) => {
      const [x1, x2] = axes[Math.round(Math.abs(y))].spanOf(box);
      return { box, y, x1, x2, colour: colourOf(box) };
    }),
  );
  const halo = { fill: "black", stroke: "white", strokeWidth: 3 };
  return figure("Boxes on parallel coordinates", (width) => ({
    height: AXIS_SPACING * Math.max(1, axes.length - 1) + 56,
    ...{ marginLeft: MARGIN, marginRight: MARGIN, marginTop: 28, marginBottom: 28 },
    x: { axis: null, domain: [0, 1] },
    y: { axis: null, type: "linear", domain: [rows[rows.length - 1], rows[0]] },
    marks: [
      Plot.areaX(bands, {
        ...{ x1: "x1", x2: "x2", y: "y", z: "box", fill: "colour", stroke: "colour" },
        ...{ fillOpacity: 0.15, strokeOpacity: 0.6, strokeWidth: 0.7 },
      }),
      Plot.ruleY([...axes.keys()]),
      Plot.dot(fittingTicks(axes, width - 2 * MARGIN), { x: "at", y: "y", r: 2, fill: "black" }),
      Plot.text(fittingTicks(axes, width - 2 * MARGIN), { x: "at", y: "y", dy: 12, text: "text", ...halo }),
      Plot.text(axes, {
        ...{ frameAnchor: "left", dx: 2 - MARGIN, dy: -13, fontWeight: 600, ...halo },
        y: (_, at) => at,
        text: ({ name }) => shortened(name, width),
      }),
    ],
  }));
}

export function boxesSection(
  fitted: Fitted<BoxScorer>,
  importances: readonly FeatureImportance[] | null,
  colours: Colours,
): Markup | null {
  const view = chooseView(fitted, importances);
  if (!view) return null;
  const { boxes, member, shown } = view;
  const axes = view.axes.slice(0, MOST_AXES).map((axis) => axisOf(fitted, boxes, axis, shown));
  const labelOf = (box: number) => fitted.classes[boxes.labels[box]];
  const memberCount = fitted.scorer.members.length;
  const owner = memberCount > 1 ? `member ${member} (one of ${memberCount})` : "the model";
  const lead =
    `Each band is a box, and spans the values that it takes on each axis. These are the largest, by class: ` +
    `${shown.length} of the ${boxes.labels.length} boxes of ${owner}, on ${axes.length} of its ` +
    `${view.axes.length} columns. Axes follow the model's own scaling, which need not be linear.`;
  const legend = [...new Set(shown.map(labelOf))].map((label) => colouredLabel(label, colours));
  const bands = drawBands(axes, shown, (box) => colours(labelOf(box)));
  return section("Boxes", lead, html`<p class="legend">${legend}</p>${bands}`);
}
