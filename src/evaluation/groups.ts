// Folds and splits that keep groups of rows whole, such as the visits of one patient or the copies of one row.

import { sequence } from "../core/arrays";
import { HyperboxesError, optionError, plural, RowError, show } from "../core/errors";
import { anyList, checkOptions, oneOf, type Validators } from "../core/options";
import { Random } from "../core/random";
import { plainCell } from "../data/cells";
import type { ColumnValues } from "../data/inputs";
import { isLabel } from "../data/labels";
import { cellsOfColumn } from "../data/views";
import { type Fold, holdOut, type StratifiedFoldOptions, stratifiedValidators, USUAL_FOLDS } from "./folds";
import { columnValidator } from "./row-facts";
import { labelledGroups, readTargets, type Targets } from "./targets";

/** For each row, the group that it belongs to, such as a customer's number or a day. */
export type Groups = ColumnValues;

/** The options that say which rows must stay on one side of a split. */
export interface GroupingOptions {
  /** For each row, its group. The rows of a group are never parted between training and testing. */
  readonly groups?: Groups;
  /** With `false`, the copies of a row may be parted, which flatters the scores. Default `true`, unless there are `groups`. */
  readonly keepCopiesTogether?: boolean;
}

export const groupingValidators: Validators<GroupingOptions> = {
  groups: columnValidator,
  keepCopiesTogether: oneOf(true, false),
};

export function requireOneGrouping(owner: string, { groups, keepCopiesTogether }: GroupingOptions): void {
  if (groups && keepCopiesTogether)
    throw optionError(`${owner}: option keepCopiesTogether has no effect beside groups; give only one`);
}

/** The options of `groupFolds`. */
export interface GroupFoldOptions extends StratifiedFoldOptions {
  /** The rows' labels. With them, each fold gets about the same share of each class. */
  readonly y?: Targets;
}

/** The labelled rows of one group. */
interface Group {
  readonly rows: number[];
  /** The number of its rows in each class that it has. */
  readonly counts: Map<number, number>;
}

/** For each row, the first row of its group. */
export function readGroups(groups: unknown, rows?: number): Int32Array {
  const cells = cellsOfColumn(groups, "groups");
  if (!cells || cells.length !== (rows ?? cells.length)) {
    const owners = rows === undefined ? "row" : `of the ${rows} rows`;
    throw new HyperboxesError(`groups is ${show(groups)}; expected an array with a group for each ${owners}`);
  }
  const firsts = new Map<unknown, number>();
  return Int32Array.from(cells, (group, row) => {
    const key = typeof group === "object" ? plainCell(group?.valueOf()) : group;
    if (!isLabel(key)) {
      const problem = `is ${show(group)}; expected a string, a number or a date that names the row's group`;
      throw new RowError(row, (number) => `groups row ${number(row)} ${problem}`);
    }
    if (!firsts.has(key)) firsts.set(key, row);
    return firsts.get(key) as number;
  });
}

/** `classRows` lists the rows of each class. */
function gatherGroups(firsts: Int32Array, classRows: readonly Int32Array[]): Group[] {
  const byFirst = new Array<Group | undefined>(firsts.length);
  for (const [label, rows] of classRows.entries()) {
    for (const row of rows) {
      const group = byFirst[firsts[row]] ?? { rows: [] as number[], counts: new Map() };
      byFirst[firsts[row]] = group;
      group.rows.push(row);
      group.counts.set(label, (group.counts.get(label) ?? 0) + 1);
    }
  }
  return byFirst.filter((group) => group !== undefined);
}

/** Large groups go first, each to the fold that has least of its classes, so that small ones can even out the rest. */
function deal(groups: readonly Group[], classSizes: readonly number[], count: number, random: Random) {
  const folds = Array.from({ length: count }, () => ({
    rows: [] as number[],
    counts: new Int32Array(classSizes.length),
  }));
  const priorities = groups.map(({ rows }) => rows.length * (1 + random.next()));
  for (const at of sequence(groups.length).sort((a, b) => priorities[b] - priorities[a])) {
    const { rows, counts } = groups[at];
    let [best, least] = [folds[0], Infinity];
    for (const fold of folds) {
      let crowding = 0;
      for (const [label, size] of counts) crowding += (size * fold.counts[label]) / classSizes[label];
      if (crowding < least || (crowding === least && fold.rows.length < best.rows.length))
        [best, least] = [fold, crowding];
    }
    for (const row of rows) best.rows.push(row);
    for (const [label, size] of counts) best.counts[label] += size;
  }
  return folds.map(({ rows }) => rows);
}

/** At most one fold for each group. `firsts` has each row's group. */
export function foldsOfGroups(
  firsts: Int32Array,
  classRows: readonly Int32Array[],
  { folds = USUAL_FOLDS, repeats = 1, seed = 0 }: StratifiedFoldOptions,
): Fold[] {
  const groups = gatherGroups(firsts, classRows);
  const classSizes = classRows.map(({ length }) => length);
  return Array.from({ length: repeats }, (_, repeat) =>
    deal(groups, classSizes, Math.min(folds, groups.length), new Random(seed, repeat)),
  ).flatMap((tests) => tests.map((test) => holdOut(test, firsts.length)));
}

/** Folds in which no group has rows on both sides, so that the scores hold for groups that the model has never seen. */
export function groupFolds(groups: Groups, options: GroupFoldOptions = {}): Fold[] {
  const checked = checkOptions<GroupFoldOptions>("groupFolds", options, {
    ...stratifiedValidators,
    y: { ...anyList, test: (value) => typeof value === "object" },
  });
  const { folds = USUAL_FOLDS, repeats = 1 } = checked;
  const y = checked.y === undefined ? undefined : readTargets(checked.y);
  const firsts = readGroups(groups, y?.length);
  const dealt = foldsOfGroups(firsts, y ? labelledGroups(y) : [sequence(firsts.length)], checked);
  if (dealt.length === folds * repeats) return dealt;
  throw optionError(
    `Option folds is ${folds}, with ${plural(dealt.length / repeats, "group")} to test; expected at least one group for each fold`,
  );
}

/** The rows of whole groups that come near each class's quota. Every class keeps a row back. */
export function drawGroups(
  firsts: Int32Array,
  classRows: readonly Int32Array[],
  quotas: readonly number[],
  random: Random,
): number[] {
  const groups = gatherGroups(firsts, classRows);
  const taken = quotas.map(() => 0);
  const drawn: number[][] = [];
  let nearest = { rows: [] as number[], change: Infinity };
  for (const at of random.shuffle(sequence(groups.length))) {
    const { rows, counts } = groups[at];
    // The change in Σ (taken − quota)² / class size.
    let change = 0;
    for (const [label, size] of counts) {
      const { length } = classRows[label];
      const emptiesClass = taken[label] + size === length;
      change += emptiesClass ? Infinity : (size * (size + 2 * (taken[label] - quotas[label]))) / length;
    }
    if (change < nearest.change) nearest = { rows, change };
    if (change >= 0) continue;
    for (const [label, size] of counts) taken[label] += size;
    drawn.push(rows);
  }
  return drawn.length > 0 ? drawn.flat() : nearest.rows;
}
