// Observable Plot, drawn to static SVG.

import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { labelText } from "../core/wording";
import type { Label } from "../index";
import { type Content, html, Markup } from "./markup";

export const ACCENT = "#2f63c8";
export const WARNING = "#d1492e";
export const GUIDE = "#8a929e";
const PALETTE = ["#4269d0", "#e39a0b", "#2f9e6e", "#d6455d", "#8e5bd1", "#2aa7c4", "#7a5236", "#e377c2"];
/** No chart draws more classes than can be told apart by colour. */
export const MOST_COLOURS = PALETTE.length;
/** Text in an SVG shrinks with it, so each range of screens gets a drawing of its own. style.ts shows one. */
const WIDTHS = { wide: 860, medium: 560, narrow: 310 };
/** Small charts stand side by side, in as many columns as fit. */
export const PANEL_WIDTH = 276;
/** Pixels at 12 px in a wide sans-serif face. */
const CHARACTER_WIDTHS = { thin: 4.2, usual: 7.4, capital: 8.8, full: 12 };

/** Null for a class without a colour. */
export type Colours = (label: Label) => string | null;

/** A class has one colour throughout where all can have one. Otherwise only those of one chart, `drawn`, get colours. */
export function coloursFor(classes: readonly Label[], drawn: readonly Label[] = []): Colours {
  const coloured = classes.length <= MOST_COLOURS ? classes : drawn;
  return (label) => PALETTE[coloured.indexOf(label)] ?? null;
}

export function colouredLabel(label: Label, colours: Colours): Markup {
  const colour = colours(label);
  return html`<span>${colour && html`<i class="swatch" style="background:${colour}"></i>`}${labelText(label)}</span>`;
}

export function legend(labels: readonly Label[], colours: Colours): Markup {
  return html`<p class="legend">${labels.map((label) => colouredLabel(label, colours))}</p>`;
}

export function textWidth(text: string): number {
  const { thin, usual, capital, full } = CHARACTER_WIDTHS;
  let width = 0;
  for (const character of text) {
    if (/[mwMW@%…\u2e80-\u{10ffff}]/u.test(character)) width += full;
    else width += /[ijltfrI .,:;'()-]/.test(character) ? thin : /\p{Lu}/u.test(character) ? capital : usual;
  }
  return width;
}

/** Long names often differ only at their ends, so the middle gives way. */
export function shortened(text: string, room: number): string {
  if (textWidth(text) <= room) return text;
  const characters = [...text];
  for (
    let half = Math.floor(Math.min(characters.length, room / CHARACTER_WIDTHS.thin) / 2);
    half > 0;
    half--
  ) {
    const short = [...characters.slice(0, half), "…", ...characters.slice(-half)].join("");
    if (textWidth(short) <= room) return short;
  }
  return "…";
}

/** Users' text may go only into text marks and ticks, which the document escapes. */
function draw(options: PlotOptions): Markup {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  return new Markup(plot({ document, ...options }).outerHTML);
}

/** A chart as wide as the page. */
export function figure(description: string, optionsAt: (width: number) => PlotOptions): Markup {
  const drawings = Object.entries(WIDTHS).map(
    ([name, width]) =>
      html`<div class="${name}" role="img" aria-label="${description}">${draw({ width, ...optionsAt(width) })}</div>`,
  );
  return html`${drawings}`;
}

/** A small chart under its title. */
export function panel(title: string, options: PlotOptions, caption: Content = null): Markup {
  const drawing = html`<div role="img" aria-label="${title}">${draw({ width: PANEL_WIDTH, ...options })}</div>`;
  return html`<figure><h3>${title}</h3>${drawing}${caption && html`<figcaption>${caption}</figcaption>`}</figure>`;
}
