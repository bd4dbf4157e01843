// How a blend's score moves with each of its main columns: the mean contribution of the rows that have each value.

import * as Plot from "@observablehq/plot";
import { sequence, sum } from "../core/arrays";
import { show } from "../core/errors";
import { Random } from "../core/random";
import { cellText } from "../core/wording";
import type { BoostedHyperboxes, Cell, Label } from "../index";
import { ACCENT, type Colours, GUIDE, legend, PANEL_WIDTH, panel, shortened } from "./drawing";
import type { Findings } from "./findings";
import { html, type Markup, section } from "./markup";
import { drawnNote } from "./ranking";

/** Rows times classes. */
const MOST_CONTRIBUTIONS = 4000;
const MOST_COLUMNS = 6;
const MOST_CATEGORIES = 7;
const BINS = { most: 16, leastRows: 4 };
const CATEGORY_HEIGHT = 32;
const INSET = 18;

/** The drawn rows that have one category, or one range of numbers. */
interface Bin {
  /** The category, or the median. */
  readonly cell: Cell;
  readonly rows: readonly number[];
}

/** A bin's mean contribution for one class. */
interface Effect {
  readonly place: number;
  readonly cell: Cell;
  readonly value: number;
  readonly colour: string;
}

interface ColumnEffects {
  readonly name: string;
  readonly isCategory: boolean;
  readonly binCount: number;
  readonly effects: readonly Effect[];
  /** For the rows that lack a number. */
  readonly missing: readonly Effect[];
}

/** The commonest first. */
function categoryBins(cells: readonly Cell[]): Bin[] {
  const rowsOf = new Map<Cell, number[]>(cells.map((cell) => [cell, []]));
  for (const [row, cell] of cells.entries()) rowsOf.get(cell)?.push(row);
  return Array.from(rowsOf, ([cell, rows]) => ({ cell, rows })).sort((a, b) => b.rows.length - a.rows.length);
}

/** Bins of about equally many rows, which never part equal values. */
function numberBins(cells: readonly Cell[], present: readonly number[]): Bin[] {
  const numberAt = (row: number) => Number(cells[row]);
  const sorted = present.toSorted((a, b) => numberAt(a) - numberAt(b));
  const commonest = categoryBins(sorted.map(numberAt))[0]?.rows.length ?? 0;
  const size = Math.max(BINS.leastRows, (sorted.length - commonest) / BINS.most);
  const groups: number[][] = [];
  for (const [at, row] of sorted.entries()) {
    const isNew =
      at === 0 || (groups[groups.length - 1].length >= size && numberAt(row) > numberAt(sorted[at - 1]));
    if (isNew) groups.push([]);
    groups[groups.length - 1].push(row);
  }
  return groups.map((rows) => ({ cell: cells[rows[rows.length >> 1]], rows }));
}

function mainColumns(
  model: BoostedHyperboxes,
  X: readonly Cell[][],
  drawn: readonly Label[],
  colours: Colours,
): ColumnEffects[] {
  const byClass = drawn.map((label) => model.contributions(X, { label }));
  const { names } = byClass[0];
  const sizes = names.map((_, column) =>
    sum(byClass.map(({ values }) => sum(values.map((row) => Math.abs(row[column]))))),
  );
  const main = [...names.keys()].filter((column) => sizes[column] > 0).sort((a, b) => sizes[b] - sizes[a]);
  return main.slice(0, MOST_COLUMNS).map((column) => {
    const effectsOf = (bins: readonly Bin[]) =>
      byClass.flatMap(({ label, values }) =>
        bins.map(({ cell, rows }, place) => ({
          ...{ place, cell, colour: colours(label) ?? ACCENT },
          value: sum(rows.map((row) => values[row][column])) / rows.length,
        })),
      );
    const cells = X.map((row) => row[column]);
    const isCategory = model.columns[column].kind === "category" || new Set(cells).size <= 2;
    const isPresent = (row: number) => cells[row] !== null && Number.isFinite(Number(cells[row]));
    const bins = isCategory ? categoryBins(cells) : numberBins(cells, [...cells.keys()].filter(isPresent));
    const lacking = isCategory ? [] : [...cells.keys()].filter((row) => !isPresent(row));
    return {
      ...{ name: names[column], isCategory, binCount: bins.length },
      effects: effectsOf(isCategory ? bins.slice(0, MOST_CATEGORIES) : bins),
      missing: effectsOf(lacking.length > 0 ? [{ cell: null, rows: lacking }] : []),
    };
  });
}

function numberPanel({ name, effects, missing }: ColumnEffects): Markup {
  const place = { x: "cell", y: "value" };
  const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 }).format;
  const isLarge = effects.some(({ cell }) => typeof cell === "number" && Math.abs(cell) >= 1e4);
  const options: Plot.PlotOptions = {
    ...{ height: 200, marginLeft: 44, marginRight: 18, marginTop: 10, marginBottom: 36 },
    x: { label: null, ticks: 3, inset: 4, tickFormat: isLarge ? compact : undefined },
    y: { label: null, ticks: 5, grid: true, nice: true },
    color: { type: "identity" },
    marks: [
      Plot.ruleY([0], { stroke: GUIDE }),
      Plot.ruleY(missing, { y: "value", stroke: "colour", strokeDasharray: "2 3" }),
      Plot.line(effects, { ...place, stroke: "colour" }),
      Plot.dot(effects, { ...place, fill: "colour", r: 2 }),
    ],
  };
  return panel(name, options, missing.length > 0 ? "A dotted line is for missing values." : null);
}

function categoryPanel({ name, effects, binCount }: ColumnEffects): Markup {
  const shown = Math.min(binCount, MOST_CATEGORIES);
  const place = { x: "value", y: "place" };
  const options: Plot.PlotOptions = {
    ...{
      height: CATEGORY_HEIGHT * shown + 36,
      marginLeft: INSET,
      marginRight: INSET,
      marginTop: 10,
      marginBottom: 26,
    },
    x: { label: null, ticks: 4, nice: true },
    y: { axis: null, type: "point", padding: 0.5 },
    color: { type: "identity" },
    marks: [
      Plot.ruleX([0], { stroke: GUIDE }),
      Plot.gridY(),
      effects.length === shown
        ? Plot.ruleY(effects, { y: "place", x1: 0, x2: "value", stroke: "colour", strokeWidth: 3 })
        : null,
      Plot.dot(effects, { ...place, fill: "colour", r: 4 }),
      Plot.text(effects.slice(0, shown), {
        ...{ y: "place", dy: -13, frameAnchor: "left", fill: "currentColor", stroke: "white" },
        text: ({ cell }) => shortened(cellText(cell), PANEL_WIDTH - 2 * INSET),
      }),
    ],
  };
  return panel(name, options, shown < binCount ? `The ${shown} commonest categories.` : null);
}

/** Null if no column plays a part. */
export function effectsSection(
  model: BoostedHyperboxes,
  findings: Findings,
  drawn: readonly Label[],
  colours: Colours,
): Markup | null {
  if (drawn.length === 0) return null;
  const { scores, predictions, row } = findings;
  const count = Math.min(predictions.y.length, Math.floor(MOST_CONTRIBUTIONS / drawn.length));
  const X = Array.from(
    new Random(0).shuffle(sequence(predictions.y.length), count).subarray(0, count),
    (at) => row(at),
  );
  const columns = mainColumns(model, X, drawn, colours);
  if (columns.length === 0) return null;
  const lead =
    `What each of the main columns adds to the log-odds of ${scores.label === null ? "each class" : show(scores.label)}, ` +
    `on average over the rows that have each value. Above 0 it speaks for the class, and 0.7 doubles the odds. ` +
    `Each chart has its own scale, and is drawn from ${count} rows of the file.${drawnNote(scores, drawn)}`;
  const panels = columns.map((column) => (column.isCategory ? categoryPanel : numberPanel)(column));
  const key = scores.label === null ? legend(drawn, colours) : null;
  return section("How the score moves", lead, html`${key}<div class="panels">${panels}</div>`);
}
