// One member's largest boxes on parallel coordinates: an axis for each column, and a band for each box.

import * as Plot from "@observablehq/plot";
import { nameOf } from "../core/wording";
import type { ParallelAxis, ParallelCoordinates } from "../index";
import { type Colours, colouredLabel, figure, shortened } from "./drawing";
import { html, type Markup, section } from "./markup";

type Tick = ParallelAxis["ticks"][number];

const AXIS_SPACING = 84;
/** Pixels for the text of a tick. */
const TICK_ROOM = 76;
const MARGIN = TICK_ROOM / 2;
/** A box with no width on an axis is drawn this wide. */
const LEAST_WIDTH = 0.008;

/** The ticks that fit on axes of this length without overprinting. */
function fittingTicks(axes: readonly ParallelAxis[], length: number): (Tick & { y: number })[] {
  return axes.flatMap(({ ticks }, y) => {
    const kept: Tick[] = [];
    for (const tick of ticks)
      if (kept.every(({ at }) => length * Math.abs(at - tick.at) >= TICK_ROOM)) kept.push(tick);
    return kept.map(({ at, text }) => ({ at, y, text: shortened(text, TICK_ROOM) }));
  });
}

/** The axes lie one below the other, so that a phone has room for them all and their names read level. */
function drawBands({ axes, labels }: ParallelCoordinates, colours: Colours): Markup {
  const rows = axes.length > 1 ? [...axes.keys()] : [-0.2, 0.2];
  const bands = labels.flatMap((label, box) =>
    rows.map((y) => {
      const [from, to] = axes[Math.round(Math.abs(y))].spans[box];
      return { box, y, x1: from - LEAST_WIDTH / 2, x2: to + LEAST_WIDTH / 2, colour: colours(label) };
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
        text: (axis) => shortened(nameOf(axis), width),
      }),
    ],
  }));
}

export function boxesSection(view: ParallelCoordinates, colours: Colours): Markup {
  const { member, memberCount, boxCount, columnCount, labels, axes } = view;
  const owner = memberCount > 1 ? `member ${member} (one of ${memberCount})` : "the model";
  const lead =
    `Each band is a box, and spans the values that it takes on each axis. These are the largest, by class: ` +
    `${labels.length} of the ${boxCount} boxes of ${owner}, on ${axes.length} of its ` +
    `${columnCount} columns. Axes follow the model's own scaling, which need not be linear.`;
  const legend = [...new Set(labels)].map((label) => colouredLabel(label, colours));
  return section("Boxes", lead, html`<p class="legend">${legend}</p>${drawBands(view, colours)}`);
}
