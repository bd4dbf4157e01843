// Puts the categories of a column on a line, so that those with similar classes are neighbours.
// Each learner does this from its own rows, so the labels of its out-of-bag rows play no part.

import { type Column, FIRST_CATEGORY } from "../data/columns";
import type { TrainingSet } from "../data/training-set";
import { codeTablesOf, packCodes } from "../kernel/contract/codes";
import type { Boxes } from "../kernel/contract/prediction";

/** Each category's class shares are drawn towards the overall shares by this many rows. */
const SMOOTHING_ROWS = 5;
const RANK_SHARE = 0.35;
const POWER_STEPS = 12;

/** For each category that occurs, its smoothed class shares minus the overall shares. */
interface Profile {
  readonly category: number;
  readonly size: number;
  readonly offsets: Float64Array;
}

function profilesOf(set: TrainingSet, column: number, rows: Int32Array, codeCount: number): Profile[] {
  const { samples, labels, classCount } = set;
  const overall = new Float64Array(classCount);
  const counts = new Array<Float64Array | undefined>(codeCount);
  for (const row of rows) {
    const category = samples.lower[column * samples.rows + row];
    counts[category] ??= new Float64Array(classCount);
    counts[category][labels[row]]++;
    overall[labels[row]] += 1 / rows.length;
  }
  return counts.flatMap((byClass, category) => {
    if (!byClass) return [];
    const size = byClass.reduce((a, b) => a + b);
    const offsets = byClass.map((count, label) => (count - size * overall[label]) / (size + SMOOTHING_ROWS));
    return { category, size, offsets };
  });
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

/** The first principal component of the profiles, by power iteration from the most distinctive one. */
function mainDirection(profiles: readonly Profile[]): Float64Array {
  const weight = ({ size, offsets }: Profile) => size * dot(offsets, offsets);
  let direction = profiles.reduce((a, b) => (weight(b) > weight(a) ? b : a)).offsets;
  for (let step = 0; step < POWER_STEPS; step++) {
    const next = new Float64Array(direction.length);
    for (const { size, offsets } of profiles) {
      const pull = size * dot(offsets, direction);
      for (let label = 0; label < next.length; label++) next[label] += pull * offsets[label];
    }
    const length = Math.sqrt(dot(next, next));
    if (length === 0) break;
    direction = next.map((value) => value / length);
  }
  return direction;
}

/**
 * The coordinate in [0, 1] of each category number. Missing and unseen categories are unset (NaN),
 * unless `setsAll`: then missing is one more category, and unseen ones lie where no class is favoured.
 */
export function codeCategories(
  set: TrainingSet,
  column: number,
  rows: Int32Array,
  categoryCount: number,
  setsAll: boolean,
): Float32Array {
  const codes = new Float32Array(FIRST_CATEGORY + categoryCount).fill(Number.NaN);
  const profiles = profilesOf(set, column, rows, codes.length).filter(
    ({ category }) => setsAll || category >= FIRST_CATEGORY,
  );
  if (profiles.length === 0) return codes;
  const direction = mainDirection(profiles);
  const ranked = profiles.map(({ category, offsets }) => ({ category, score: dot(offsets, direction) }));
  ranked.sort((a, b) => a.score - b.score);
  const least = ranked[0].score;
  const range = ranked[ranked.length - 1].score - least;
  const lastRank = Math.max(1, ranked.length - 1);
  // The rank keeps apart categories that score alike, which other columns may tell apart.
  const coordinate = (score: number, rank: number) =>
    range > 0
      ? ((1 - RANK_SHARE) * (score - least)) / range + (RANK_SHARE * rank) / lastRank
      : rank / lastRank;
  if (setsAll)
    codes.fill(Math.max(0, Math.min(1, coordinate(0, ranked.filter(({ score }) => score < 0).length - 0.5))));
  for (const [rank, { category, score }] of ranked.entries()) codes[category] = coordinate(score, rank);
  return codes;
}

/** The free place in [0, 1] that is farthest from every code in use. */
function freePlace(codes: readonly number[], toCode: (unit: number) => number): number {
  const [least, greatest] = [toCode(0), toCode(1)];
  const used = codes
    .slice(FIRST_CATEGORY)
    .filter((code) => !Number.isNaN(code))
    .sort((a, b) => a - b);
  if (used.length === 0) return least;
  let best = { code: least, room: used[0] - least };
  for (const [at, code] of used.entries()) {
    const next =
      at + 1 < used.length
        ? { code: (code + used[at + 1]) / 2, room: (used[at + 1] - code) / 2 }
        : { code: greatest, room: greatest - code };
    if (next.room > best.room) best = next;
  }
  return toCode((best.code - least) / (greatest - least));
}

/**
 * Gives a coordinate to each category that came after the boxes' codes were fixed, and to each known one
 * that they left unset. `blank` is the code of missing and unseen cells in a column that is new to categories.
 */
export function withNewCategories(
  boxes: Boxes,
  columns: readonly Column[],
  blank: number,
  toCode: (unit: number) => number,
): Boxes {
  const tables = codeTablesOf(boxes).map((codes, axis) => {
    const table = Array.from(codes);
    const column = columns[boxes.features[axis]];
    if (column.kind !== "category") return table;
    while (table.length < FIRST_CATEGORY) table.push(blank);
    for (let code = FIRST_CATEGORY; code < FIRST_CATEGORY + column.categories.length; code++) {
      if (code === table.length || Number.isNaN(table[code])) table[code] = freePlace(table, toCode);
    }
    return table;
  });
  return { ...boxes, ...packCodes(tables) };
}
