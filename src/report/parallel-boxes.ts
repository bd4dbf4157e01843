// One member's largest boxes on parallel coordinates: an axis for each column, and a band for each box.

import * as Plot from "@observablehq/plot";
import { nameOf } from "../core/wording";
import type { ParallelAxis, ParallelCoordinates } from "../index";
import { ACCENT, type Colours, figure, legend, shortened, textWidth } from "./drawing";
import { html, type Markup, section } from "./markup";

/** In pixels. Below an axis its ticks' texts lie in lanes, and below those the bands cross to the next axis. */
const LAYOUT = { margin: 8, nameHeight: 26, laneHeight: 16, crossing: 64, textGap: 10, mostLanes: 10 };
/** A box with no width on an axis is drawn this wide. */
const LEAST_WIDTH = 0.008;

/** A tick's text, in pixels from the left of the chart. */
interface TickText {
  readonly text: string;
  readonly x: number;
  readonly left: number;
  readonly right: number;
  readonly lane: number;
}

/** Each text goes into the first lane in which it overprints no other. */
function placeTicks(ticks: ParallelAxis["ticks"], width: number, xOf: (at: number) => number): TickText[] {
  const placed: TickText[] = [];
  for (const tick of ticks) {
    const text = shortened(tick.text, width - 2 * LAYOUT.margin);
    const [x, length] = [xOf(tick.at), textWidth(text)];
    const left = Math.max(0, Math.min(width - length, x - length / 2));
    const isInWay = (other: TickText) =>
      other.left < left + length + LAYOUT.textGap && left < other.right + LAYOUT.textGap;
    const taken = new Set(placed.filter(isInWay).map(({ lane }) => lane));
    let lane = 0;
    while (taken.has(lane)) lane++;
    if (lane < LAYOUT.mostLanes) placed.push({ text, x, left, right: left + length, lane });
  }
  return placed;
}

/** The axes lie one below the other, so that a phone has room for them all and their names read level. */
function layOut(axes: readonly ParallelAxis[], width: number) {
  const xOf = (at: number) => LAYOUT.margin + at * (width - 2 * LAYOUT.margin);
  let next = LAYOUT.nameHeight;
  return axes.map((axis) => {
    const distinct = [...new Map(axis.ticks.map((tick) => [`${tick.at} ${tick.text}`, tick])).values()];
    const texts = placeTicks(distinct, width, xOf);
    const top = next;
    const bottom = top + LAYOUT.laneHeight * (1.4 + Math.max(0, ...texts.map(({ lane }) => lane)));
    next = bottom + LAYOUT.crossing;
    const unnamed = distinct.length - texts.length;
    const remark = unnamed > 0 ? ` (${unnamed} more not named)` : "";
    return {
      ...{ top, bottom, name: shortened(nameOf(axis), 0.85 * width - textWidth(remark)) + remark },
      ticks: texts.map((text) => ({ ...text, top, y: top + LAYOUT.laneHeight * (text.lane + 0.9) })),
      spans: axis.spans.map(([from, to]) => ({
        x1: xOf(from - LEAST_WIDTH / 2),
        x2: xOf(to + LEAST_WIDTH / 2),
      })),
    };
  });
}

function drawBands({ axes, labels }: ParallelCoordinates, colours: Colours): Markup {
  const halo = { fill: "black", stroke: "white", strokeWidth: 3 };
  return figure("Boxes on parallel coordinates", (width) => {
    const rows = layOut(axes, width);
    const ticks = rows.flatMap((row) => row.ticks);
    const bands = labels.flatMap((label, box) =>
      rows.flatMap(({ top, bottom, spans }) =>
        [top, bottom].map((y) => ({ ...spans[box], box, y, colour: colours(label) ?? ACCENT })),
      ),
    );
    return {
      height: rows[rows.length - 1].bottom + 4,
      margin: 0,
      x: { axis: null, type: "identity" },
      y: { axis: null, type: "identity" },
      marks: [
        Plot.areaX(bands, {
          ...{ x1: "x1", x2: "x2", y: "y", z: "box", fill: "colour", stroke: "colour" },
          ...{ fillOpacity: 0.1, strokeOpacity: 0.8, strokeWidth: 0.9 },
        }),
        Plot.ruleY(rows, { y: "top" }),
        Plot.ruleX(ticks, { x: "x", y1: "top", y2: ({ y }) => y - 6, strokeWidth: 0.8 }),
        Plot.dot(ticks, { x: "x", y: "top", r: 2, fill: "black" }),
        Plot.text(ticks, { x: ({ left, right }) => (left + right) / 2, y: "y", text: "text", ...halo }),
        Plot.text(rows, {
          frameAnchor: "left",
          dx: 2,
          y: "top",
          dy: -13,
          text: "name",
          fontWeight: 600,
          ...halo,
        }),
      ],
    };
  });
}

export function boxesSection(view: ParallelCoordinates, colours: Colours): Markup {
  const { member, memberCount, boxCount, columnCount, labels, axes } = view;
  const owner = memberCount > 1 ? `member ${member} (one of ${memberCount})` : "the model";
  const lead =
    `Each band is a box, and spans the values that it takes on each axis. These are the largest, by class: ` +
    `${labels.length} of the ${boxCount} boxes of ${owner}, on ${axes.length} of its ` +
    `${columnCount} columns. Axes follow the model's own scaling, which need not be linear.`;
  return section("Boxes", lead, html`${legend([...new Set(labels)], colours)}${drawBands(view, colours)}`);
}
