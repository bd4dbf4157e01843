// What a file holds in place of the memory: groups of similar rows of one class, each with a few rounded quantiles of every
// column. Nothing links one column's quantiles to another's. Rows that were drawn from a group go back to it, so that
// saving and loading again and again does not blur the summary.

import { sequence, sum } from "../../core/arrays";
import { Random } from "../../core/random";
import type { Column } from "../../data/columns";
import type { Samples } from "../../kernel/contract/prediction";
import { pointsOf } from "../../kernel/contract/samples";
import { alarmedRows } from "./alarm";
import { labelsOf, thinned } from "./memory";
import { encodedRowsOf } from "./recent";
import { EARLIER, SUMMARY } from "./settings";
import type { EncodedRows, KeptRow, Mixable, Streaming, Summary } from "./state";

/** A number's code is this plus its steps, so that values far beyond the range fit. A missing number has the last code. */
const ZERO_CODE = 2 ** 15;
const MISSING_CODE = 2 ** 16 - 1;
/** In comparing rows, another category or a missing number is this many steps away. */
const MISMATCH_STEPS = SUMMARY.steps / 2;

export function standInCountFor(columnCount: number): number {
  return Math.min(EARLIER.standIns, Math.ceil(EARLIER.mostStandInCells / columnCount));
}

function codeOf({ kind }: Column, value: number): number {
  if (Number.isNaN(value)) return MISSING_CODE;
  const code = kind === "number" ? ZERO_CODE + Math.round(value * SUMMARY.steps) : value;
  return Math.max(0, Math.min(MISSING_CODE - 1, code));
}

export function valueOfCode({ kind }: Column, code: number): number {
  if (code === MISSING_CODE) return Number.NaN;
  return kind === "number" ? (code - ZERO_CODE) / SUMMARY.steps : code;
}

/** The rows as codes, column by column. */
interface Codes {
  readonly columns: readonly Column[];
  readonly cells: readonly Uint16Array[];
}

function codesOf(columns: readonly Column[], { rows, lower }: Samples): Codes {
  const cells = columns.map((column, index) =>
    new Uint16Array(rows).map((_, row) => codeOf(column, lower[index * rows + row])),
  );
  return { columns, cells };
}

function squaredGap({ kind }: Column, first: number, second: number): number {
  const gap = Math.min(MISMATCH_STEPS, Math.abs(first - second) * (kind === "number" ? 1 : MISMATCH_STEPS));
  return gap * gap;
}

function sortedCodes(codes: Uint16Array, rows: readonly number[]): Uint16Array {
  return new Uint16Array(rows.length).map((_, at) => codes[rows[at]]).sort();
}

function mediansOf({ cells }: Codes, rows: readonly number[]): number[] {
  return cells.map((codes) => sortedCodes(codes, rows)[rows.length >> 1]);
}

/** Cuts the column that varies most, as near its median as equal codes allow. */
function halves(codes: Codes, rows: readonly number[]): number[][] {
  const medians = mediansOf(codes, rows);
  const spreads = codes.cells.map((own, column) =>
    sum(rows.map((row) => squaredGap(codes.columns[column], own[row], medians[column]))),
  );
  const own = codes.cells[spreads.indexOf(spreads.reduce((a, b) => Math.max(a, b)))];
  const sorted = rows.toSorted((a, b) => own[a] - own[b] || a - b);
  const middle = rows.length >> 1;
  const cuts = sequence(rows.length - SUMMARY.leastGroupRows + 1).filter(
    (cut) => cut >= SUMMARY.leastGroupRows && own[sorted[cut - 1]] < own[sorted[cut]],
  );
  const cut = cuts.reduce((a, b) => (Math.abs(b - middle) < Math.abs(a - middle) ? b : a), cuts[0] ?? middle);
  return [sorted.slice(0, cut), sorted.slice(cut)];
}

function split(codes: Codes, rows: number[], mostRows: number): number[][] {
  return rows.length < mostRows
    ? [rows]
    : halves(codes, rows).flatMap((half) => split(codes, half, mostRows));
}

/** Groups of rows of one class. A row without a group, or from one that is too small, joins the one whose medians are nearest. */
function groupsOf(
  codes: Codes,
  kept: readonly KeptRow[],
  rows: readonly number[],
  mostRows: number,
): number[][] {
  const byGroup = new Map<number, number[]>();
  for (const row of rows) {
    const { group = -1 } = kept[row];
    if (!byGroup.get(group)?.push(row)) byGroup.set(group, [row]);
  }
  const isWhole = ([group, own]: [number, number[]]) => group >= 0 && own.length >= SUMMARY.leastGroupRows;
  const groups = [...byGroup].filter(isWhole).map(([, own]) => own);
  const loose = [...byGroup].filter((entry) => !isWhole(entry)).flatMap(([, own]) => own);
  if (groups.length === 0) return loose.length > 0 ? split(codes, loose, mostRows) : [];
  const centres = groups.map((own) => mediansOf(codes, own));
  for (const row of loose) {
    const distances = centres.map((centre) =>
      centre.reduce(
        (total, code, at) => total + squaredGap(codes.columns[at], code, codes.cells[at][row]),
        0,
      ),
    );
    groups[distances.indexOf(Math.min(...distances))].push(row);
  }
  return groups.flatMap((own) => split(codes, own, mostRows));
}

export function summaryOf(model: Streaming<Mixable>): Summary {
  const { classes, encoder, stream } = model;
  const { columns } = encoder;
  const most = standInCountFor(columns.length);
  const alarmed = Math.min(alarmedRows(stream.alarm), most / 2);
  const kept = thinned(stream.memory, classes, stream.classSizes, most, alarmed);
  const codes = codesOf(columns, encodedRowsOf(model, kept).samples);
  const labels = labelsOf(kept, classes);
  // Halving leaves groups of about two thirds of the limit.
  const affordable = SUMMARY.mostCells / (SUMMARY.quantiles * columns.length);
  const mostRows = Math.max(2 * SUMMARY.leastGroupRows, (1.5 * kept.length) / affordable);
  // The rows under an alarm may be of a new concept, so they are kept apart from the others of their class.
  const isApart = (row: number) =>
    alarmed >= SUMMARY.leastGroupRows * classes.length && row >= kept.length - alarmed;
  const sections = [false, true].map((section) => {
    const byClass = classes.map((): number[] => []);
    for (const [row, label] of labels.entries()) if (isApart(row) === section) byClass[label].push(row);
    return byClass.flatMap((rows) => groupsOf(codes, kept, rows, mostRows));
  });
  const groups = sections.flat();
  const random = new Random(stream.rows);
  const quantiles = groups.flatMap((rows) =>
    codes.cells.flatMap((own) => {
      const sorted = sortedCodes(own, rows);
      // At random ranks, so that every row has the same chance to count, and the tails do not wear away.
      const offset = random.next();
      return Array.from(
        sequence(SUMMARY.quantiles),
        (at) => sorted[Math.floor(((at + offset) * rows.length) / SUMMARY.quantiles)],
      );
    }),
  );
  return {
    labels: Int32Array.from(groups, ([row]) => labels[row]),
    sizes: Int32Array.from(groups, ({ length }) => length),
    quantiles: Uint16Array.from(quantiles),
    firstAlarmed: sections[0].length,
  };
}

/** As many rows as each group had, in random order but with the alarmed ones last. */
export function drawFromSummary(
  { labels, sizes, quantiles, firstAlarmed }: Summary,
  columns: readonly Column[],
  random: Random,
): EncodedRows & { readonly groups: Int32Array } {
  const count = sum(sizes);
  const places = sequence(count);
  const calm = sum(sizes.subarray(0, firstAlarmed));
  for (const section of [places.subarray(0, calm), places.subarray(calm)]) random.shuffle(section);
  const cells = new Float32Array(count * columns.length);
  const groups = new Int32Array(count);
  for (let group = 0, first = 0, from = 0; group < sizes.length; first += sizes[group++]) {
    const own = places.subarray(first, first + sizes[group]);
    for (const place of own) groups[place] = group;
    for (const [index, column] of columns.entries()) {
      const offset = random.below(SUMMARY.quantiles);
      for (const [at, place] of random.shuffle(own).entries())
        cells[index * count + place] = valueOfCode(
          column,
          quantiles[from + ((at + offset) % SUMMARY.quantiles)],
        );
      from += SUMMARY.quantiles;
    }
  }
  return { samples: pointsOf(cells, count), labels: groups.map((group) => labels[group]), groups };
}
