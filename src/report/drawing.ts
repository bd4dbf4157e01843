// Observable Plot, drawn to static SVG.

import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { labelText } from "../core/wording";
import type { Label } from "../index";
import { html, Markup } from "./markup";

export const ACCENT = "#2f63c8";
export const WARNING = "#d1492e";
const PALETTE = ["#4269d0", "#e39a0b", "#2f9e6e", "#d6455d", "#8e5bd1", "#2aa7c4", "#9c6b4e", "#e377c2"];
const OTHER_COLOUR = "#8a929e";
/** Text in an SVG shrinks with it, so phones get a drawing of their own. */
const WIDTHS = { wide: 880, narrow: 340 };
const CHARACTER_WIDTH = 7;

export type Colours = (label: Label) => string;

/** The classes listed first get colours of their own. */
export function coloursFor(classes: readonly Label[]): Colours {
  return (label) => PALETTE[classes.indexOf(label)] ?? OTHER_COLOUR;
}

export function colouredLabel(label: Label, colours: Colours): Markup {
  return html`<span><i class="swatch" style="background:${colours(label)}"></i>${labelText(label)}</span>`;
}

export function shortened(text: string, room: number): string {
  const characters = [...text];
  const most = Math.max(2, Math.floor(room / CHARACTER_WIDTH));
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

/** The margin that these labels need, up to a share of the width. */
export function roomFor(labels: readonly string[], width: number): number {
  return Math.min(0.42 * width, CHARACTER_WIDTH * Math.max(2, ...labels.map(({ length }) => length)));
}

/** Users' text may go only into text marks and ticks, which the document escapes. */
export function figure(description: string, optionsAt: (width: number) => PlotOptions): Markup {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const drawings = Object.entries(WIDTHS).map(([name, width]) => {
    const svg = plot({ document, width, ...optionsAt(width) });
    return html`<div class="${name}" role="img" aria-label="${description}">${new Markup(svg.outerHTML)}</div>`;
  });
  return html`${drawings}`;
}
