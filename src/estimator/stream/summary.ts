// What a file holds in place of the memory: groups of similar rows of one class, each with the rounded values of every
// column in ascending order. So nothing links a value in one column to that of the same row in another. Rows that were drawn
// from a group go back to it, so that saving and loading again and again does not blur the summary.

import { sequence, sum } from "../../core/arrays";
import { log } from "../../core/math";
import type { Random } from "../../core/random";
import type { Column } from "../../data/columns";
import type { Samples } from "../../kernel/contract/prediction";
import { pointsOf } from "../../kernel/contract/samples";
import { alarmedRows } from "./alarm";
import { readableColumns } from "./columns";
import { labelsOf, mostRowsFor, thinned } from "./memory";
import { encodedRowsOf } from "./recent";
import { SUMMARY } from "./settings";
import type { EncodedRows, KeptRow, Mixable, Streaming, Summary } from "./state";

/** A number's code is this plus its steps, so that values far beyond the range fit. A missing number has the last code. */
const ZERO_CODE = 2 ** 15;
const MISSING_CODE = 2 ** 16 - 1;
/** In comparing rows, another category or a missing number is this many steps away. */
const MISMATCH_STEPS = SUMMARY.steps / 2;

function codeOf({ kind }: Column, value: number): number {
  if (Number.isNaN(value)) return MISSING_CODE;
  const code = kind === "number" ? ZERO_CODE + Math.round(value * SUMMARY.steps) : value;
  return Math.max(0, Math.min(MISSING_CODE - 1, code));
}

export function valueOfCode({ kind }: Column, code: number): number {
  if (code === MISSING_CODE) return Number.NaN;
  return kind === "number" ? (code - ZERO_CODE) / SUMMARY.steps : code;
}

/** The numbers of the columns that a summary holds. The others have nothing that a model could read. */
export function summarisedOf(columns: readonly Column[]): number[] {
  return readableColumns(columns).flatMap(({ kind }, index) => (kind === "ignored" ? [] : index));
}

export function mostRowsOf(columns: readonly Column[]): number {
  const fitting = Math.ceil(SUMMARY.mostCells / summarisedOf(columns).length);
  return Math.min(SUMMARY.mostRows, fitting, mostRowsFor(columns.length));
}

/** One column of the rows. */
interface Codes {
  readonly cells: Uint16Array;
  /** The steps from one code to the next. */
  readonly spacing: number;
  /** How much it counts in comparing rows. */
  readonly relevance: number;
}

/** The mutual information of the labels and the bins, less that of chance. */
function informationOf(bins: Uint16Array, labels: Int32Array, classCount: number): number {
  const entropyOf = (keyOf: (row: number) => number) => {
    const counts = new Map<number, number>();
    for (let row = 0; row < labels.length; row++) counts.set(keyOf(row), (counts.get(keyOf(row)) ?? 0) + 1);
    // With the correction of Miller and Madow.
    return (
      (counts.size / 2 - sum([...counts.values()].map((count) => count * log(count / labels.length)))) /
      labels.length
    );
  };
  const ofBoth = entropyOf((row) => bins[row] * classCount + labels[row]);
  return Math.max(0, entropyOf((row) => bins[row]) + entropyOf((row) => labels[row]) - ofBoth);
}

/** Rows should be alike in the columns that tell the classes apart, since only there do the lost links matter. */
function codesOf(
  columns: readonly Column[],
  { rows, lower }: Samples,
  labels: Int32Array,
  classCount: number,
): Codes[] {
  const coded = summarisedOf(columns).map((index) => {
    const column = columns[index];
    const cells = new Uint16Array(rows).map((_, row) => codeOf(column, lower[index * rows + row]));
    const bins =
      column.kind === "number" ? cells.map((code) => (code * SUMMARY.bins) / SUMMARY.steps) : cells;
    const spacing = column.kind === "number" ? 1 : MISMATCH_STEPS;
    return { cells, spacing, relevance: informationOf(bins, labels, classCount) };
  });
  const floor =
    (SUMMARY.leastRelevance * sum(coded.map(({ relevance }) => relevance))) / coded.length + 1 / rows;
  return coded.map((own) => ({ ...own, relevance: Math.sqrt(own.relevance + floor) }));
}

function distanceOf({ spacing, relevance }: Codes, first: number, second: number): number {
  const gap = relevance * Math.min(MISMATCH_STEPS, spacing * Math.abs(first - second));
  return gap * gap;
}

function sortedCodes({ cells }: Codes, rows: readonly number[]): Uint16Array {
  const codes = new Uint16Array(rows.length);
  for (let at = 0; at < rows.length; at++) codes[at] = cells[rows[at]];
  return codes.sort();
}

function mediansOf(columns: readonly Codes[], rows: readonly number[]): number[] {
  return columns.map((column) => sortedCodes(column, rows)[rows.length >> 1]);
}

/** Cuts the column that varies most, as near its median as equal codes allow, until the groups are as small as they may be. */
function split(columns: readonly Codes[], rows: number[]): number[][] {
  const least = SUMMARY.leastGroupRows;
  if (rows.length < 2 * least || columns.length === 0) return [rows];
  const spreads = mediansOf(columns, rows).map((median, at) =>
    rows.reduce((total, row) => total + distanceOf(columns[at], columns[at].cells[row], median), 0),
  );
  const { cells } = columns[spreads.indexOf(spreads.reduce((a, b) => Math.max(a, b)))];
  const sorted = rows.toSorted((a, b) => cells[a] - cells[b] || a - b);
  const middle = rows.length >> 1;
  const cuts = sequence(rows.length - least + 1).filter(
    (cut) => cut >= least && cells[sorted[cut - 1]] < cells[sorted[cut]],
  );
  const cut = cuts.reduce((a, b) => (Math.abs(b - middle) < Math.abs(a - middle) ? b : a), cuts[0] ?? middle);
  return [...split(columns, sorted.slice(0, cut)), ...split(columns, sorted.slice(cut))];
}

function nearestOf(columns: readonly Codes[], centres: readonly number[][], row: number): number {
  let [nearest, least] = [0, Infinity];
  for (let group = 0; group < centres.length; group++) {
    let distance = 0;
    for (let at = 0; at < columns.length && distance < least; at++)
      distance += distanceOf(columns[at], centres[group][at], columns[at].cells[row]);
    if (distance < least) [nearest, least] = [group, distance];
  }
  return nearest;
}

/** Groups of rows of one class. Rows without a whole group join the nearest, unless they are enough to make better ones. */
function groupsOf(columns: readonly Codes[], kept: readonly KeptRow[], rows: readonly number[]): number[][] {
  const byGroup = new Map<number, number[]>();
  for (const row of rows) {
    const { group = -1 } = kept[row];
    if (!byGroup.get(group)?.push(row)) byGroup.set(group, [row]);
  }
  const isWhole = ([group, own]: [number, number[]]) => group >= 0 && own.length >= SUMMARY.leastGroupRows;
  const groups = [...byGroup].filter(isWhole).map(([, own]) => own);
  const loose = [...byGroup].filter((entry) => !isWhole(entry)).flatMap(([, own]) => own);
  if (loose.length === 0) return groups;
  if (loose.length >= groups.length * SUMMARY.leastGroupRows) return [...groups, ...split(columns, loose)];
  const centres = groups.map((own) => mediansOf(columns, own));
  for (const row of loose) groups[nearestOf(columns, centres, row)].push(row);
  return groups.flatMap((own) => split(columns, own));
}

export function summaryOf(model: Streaming<Mixable>): Summary {
  const { classes, encoder, stream } = model;
  const most = mostRowsOf(encoder.columns);
  const alarmed = Math.min(alarmedRows(stream.alarm), most / 2);
  const kept = thinned(stream.memory, classes, stream.classSizes, most, alarmed);
  const labels = labelsOf(kept, classes);
  const columns = codesOf(encoder.columns, encodedRowsOf(model, kept).samples, labels, classes.length);
  // The rows under an alarm may be of a new concept, so they are kept apart from the others of their class.
  const sections = [false, true].map(() => classes.map((): number[] => []));
  for (const [row, label] of labels.entries())
    sections[Number(row >= kept.length - alarmed)][label].push(row);
  for (const label of classes.keys()) {
    const [calm, late] = sections.map((section) => section[label]);
    if (Math.min(calm.length, late.length) < SUMMARY.leastGroupRows) calm.push(...late.splice(0));
  }
  const [calm, late] = sections.map((section) => section.flatMap((rows) => groupsOf(columns, kept, rows)));
  const groups = [...calm, ...late];
  const codes = new Uint16Array(kept.length * columns.length);
  let filled = 0;
  for (const column of columns) {
    for (const rows of groups) {
      codes.set(sortedCodes(column, rows), filled);
      filled += rows.length;
    }
  }
  return {
    labels: Int32Array.from(groups, ([row]) => labels[row]),
    sizes: Int32Array.from(groups, ({ length }) => length),
    codes,
    firstAlarmed: calm.length,
  };
}

/** Each group's values are dealt out to as many rows as it had. The rows are in random order, but the alarmed ones last. */
export function drawFromSummary(
  { labels, sizes, codes, firstAlarmed }: Summary,
  columns: readonly Column[],
  random: Random,
): EncodedRows & { readonly groups: Int32Array } {
  const count = sum(sizes);
  const places = sequence(count);
  const calm = sum(sizes.subarray(0, firstAlarmed));
  for (const section of [places.subarray(0, calm), places.subarray(calm)]) random.shuffle(section);
  const summarised = summarisedOf(columns);
  const cells = new Float32Array(count * columns.length).fill(Number.NaN);
  const groups = new Int32Array(count);
  for (let group = 0, first = 0; group < sizes.length; first += sizes[group++]) {
    const own = places.subarray(first, first + sizes[group]);
    for (const place of own) groups[place] = group;
    for (const [position, index] of summarised.entries()) {
      random.shuffle(own);
      for (let at = 0; at < own.length; at++)
        cells[index * count + own[at]] = valueOfCode(columns[index], codes[position * count + first + at]);
    }
  }
  return { samples: pointsOf(cells, count), labels: groups.map((group) => labels[group]), groups };
}
