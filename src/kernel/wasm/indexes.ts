import { sum } from "../../core/arrays";
import { cellCountOf, packedStepsOf } from "../contract/packed-bounds";
import { type Boxes, TIE_RULES, type VotePart, type Voters } from "../contract/prediction";
import type { Entries, Kept } from "./cache";
import type { Pointer } from "./instance";
import type { Words, Workspace } from "./workspace";

/** Building a tree costs about as much as scanning its boxes for this many rows. */
const ROWS_WORTH_A_TREE = 48;

/** Voters earn cells after this many rows for each box of their average member. */
const ROWS_A_BOX_FOR_CELLS = 1.5;
/** A call costs at least as much as this many rows of a batch. */
const ROWS_A_CALL = 4;
/** Indexes that a call can do without are built a few members at a time, so that no call is held up for long. */
const BOXES_BUILT_A_ROW = 100;
const MOST_BOXES_BUILT = 60_000;
/** Cells take time by their size. This many bytes take about as long as a row does without them. */
const CELL_BYTES_A_ROW = 3000;

interface Layout {
  readonly members: Int32Array;
  /** A copy of `members` in the workspace. */
  readonly list: Pointer;
  /** Room for the boxes of any member. */
  readonly staging: Pointer;
  readonly rowsForCells: number;
  rowsSeen: number;
  /** How many of the first members have a tree, and how many have been offered cells. */
  withTrees: number;
  withCells: number;
}

type BuildMember = (boxes: Pointer, isIndexed: boolean, classCount: number) => Pointer;

/** In the order of the fields of `Boxes` in assembly/core/boxes.ts. The bounds follow. */
function metadataOf({ features, gamma, codeCounts, codes, labels, counts }: Boxes): Words[] {
  return [features, gamma, codeCounts, codes, labels, counts];
}

function byteLengthOf(boxes: Boxes): number {
  return metadataOf(boxes).reduce((total, words) => total + words.byteLength, 8 * cellCountOf(boxes));
}

/** One layout of voters in the workspace. They are scanned until they have earned their trees, and then their cells. */
export class Indexes {
  /** By the list of members, so that voters that differ only in their weights share a layout. */
  private readonly entries: Entries<Voters["members"], Layout> = new WeakMap();

  constructor(
    private readonly workspace: Workspace,
    private readonly buildMember: BuildMember,
    private readonly usesTrees: boolean,
  ) {}

  /** Returns an array of pointers to the members. A call on a part of them counts for that share of its rows. */
  readyFor(voters: Voters, rows: number, usesCells = false, part?: VotePart): Pointer {
    const isWorthTrees = this.usesTrees && rows >= ROWS_WORTH_A_TREE;
    const entry = this.workspace.cache.keep(
      this.entries,
      voters.members,
      () => sum(voters.members.map(byteLengthOf)),
      () => this.build(voters, isWorthTrees && !part),
    );
    const layout = entry.value;
    const { length } = layout.members;
    const counted = part ? (rows * (part.end - part.start)) / length : rows;
    if (part && isWorthTrees && layout.withTrees < length) {
      while (layout.withTrees < part.end) this.addTree(entry, voters);
    } else if (this.usesTrees && layout.rowsSeen > 0) {
      if (layout.withTrees < length) this.addTrees(entry, voters, counted);
      else if (usesCells) this.addCells(entry, voters, counted);
    }
    layout.rowsSeen += Math.max(ROWS_A_CALL, counted);
    return layout.list;
  }

  private build({ members: lists, classCount }: Voters, isIndexed: boolean): Layout {
    const { workspace } = this;
    const largest = lists.reduce((most, boxes) => Math.max(most, byteLengthOf(boxes)), 0);
    const staging = workspace.wasm.reserve(largest) >>> 0;
    const members = Int32Array.from(lists, (boxes) =>
      this.buildMember(this.stage(boxes, staging), isIndexed, classCount),
    );
    const boxCount = lists.reduce((total, { labels }) => total + labels.length, 0);
    return {
      members,
      list: workspace.upload(members),
      staging,
      rowsForCells: (ROWS_A_BOX_FOR_CELLS * boxCount) / lists.length,
      rowsSeen: 0,
      withTrees: isIndexed ? lists.length : 0,
      withCells: 0,
    };
  }

  /** Indexes the next member, and returns its number of boxes. */
  private addTree(entry: Kept<Layout>, { members: lists, classCount }: Voters): number {
    const { workspace } = this;
    const { members, staging, list } = entry.value;
    const member = entry.value.withTrees++;
    workspace.cache.extend(entry, byteLengthOf(lists[member]), () => {
      members[member] = this.buildMember(this.stage(lists[member], staging), true, classCount);
      workspace.write(list, members);
    });
    return lists[member].labels.length;
  }

  private addTrees(entry: Kept<Layout>, voters: Voters, rows: number): void {
    const layout = entry.value;
    const { length } = layout.members;
    let budget = Math.min(MOST_BOXES_BUILT, rows * BOXES_BUILT_A_ROW);
    if (layout.rowsSeen + rows < ROWS_WORTH_A_TREE) return;
    // A call may also spend on trees what it would have spent on scanning.
    const earned = layout.withTrees + Math.floor((length * rows) / ROWS_WORTH_A_TREE);
    while (layout.withTrees < length && (budget > 0 || layout.withTrees < earned))
      budget -= this.addTree(entry, voters);
  }

  private addCells(entry: Kept<Layout>, { members: lists }: Voters, rows: number): void {
    const layout = entry.value;
    const { workspace } = this;
    const { members, staging } = layout;
    if (layout.rowsSeen < layout.rowsForCells) return;
    let budget = rows * CELL_BYTES_A_ROW;
    while (layout.withCells < members.length && budget > 0 && workspace.cache.hasRoomToExtend(entry)) {
      const member = layout.withCells++;
      budget -= workspace.cache.extend(entry, byteLengthOf(lists[member]), () =>
        workspace.wasm.addCells(members[member], this.stage(lists[member], staging)),
      );
    }
  }

  private stage(boxes: Boxes, staging: Pointer): Pointer {
    const { workspace } = this;
    let lower = staging;
    const arrays = metadataOf(boxes).map((words) => {
      const pointer = workspace.write(lower, words);
      lower += words.byteLength;
      return pointer;
    });
    const upper = lower + 4 * cellCountOf(boxes);
    const { labels, features, isSimpson, tieRule } = boxes;
    const rule = TIE_RULES.indexOf(tieRule);
    const staged = workspace.uploadRecord(
      labels.length,
      features.length,
      Number(isSimpson),
      rule,
      ...arrays,
      lower,
      upper,
    );
    const steps = packedStepsOf(boxes);
    if (steps) {
      const position = workspace.wasm.mark();
      const [ofLower, isWide, ofUpper] = [steps.lower, steps.isWide, steps.upper].map((bytes) =>
        workspace.uploadBytes(bytes),
      );
      workspace.wasm.unpackSteps(staged, ofLower, isWide, ofUpper);
      workspace.wasm.release(position);
    } else {
      workspace.write(lower, boxes.lower);
      workspace.write(upper, boxes.upper);
    }
    return staged;
  }
}
