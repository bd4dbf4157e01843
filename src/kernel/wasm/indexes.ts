import { sum } from "../../core/arrays";
import { type Boxes, TIE_RULES, type Voters } from "../contract/prediction";
import type { Entries, Entry } from "./cache";
import type { Pointer } from "./instance";
import type { Words, Workspace } from "./workspace";

/** Building a tree costs about as much as scanning its boxes for this many rows. */
const ROWS_WORTH_A_TREE = 48;

/** Voters earn cells and segments after this many rows for each box of their average member. */
const ROWS_A_BOX_FOR_SHORTCUTS = 1.5;
/** A call costs at least as much as this many rows of a batch. */
const ROWS_A_CALL = 4;
/** Indexes that a call can do without are built a few members at a time, so that no call is held up for long. */
const BOXES_BUILT_A_ROW = 100;
const MOST_BOXES_BUILT = 60_000;
/** Shortcuts take time by their size. This many bytes take about as long as a row does without them. */
const SHORTCUT_BYTES_A_ROW = 3000;

interface Resident {
  readonly members: Int32Array;
  /** A copy of `members` in the workspace. */
  readonly list: Pointer;
  /** Room for the boxes of any member. */
  readonly staging: Pointer;
  readonly rowsForShortcuts: number;
  rowsSeen: number;
  /** How many of the first members have a tree, and how many have been offered a shortcut. */
  withTrees: number;
  withShortcuts: number;
}

type BuildMember = (boxes: Pointer, isIndexed: boolean, classCount: number) => Pointer;

function arraysOf(boxes: Boxes): Words[] {
  const { features, gamma, codeCounts, codes, labels, counts, lower, upper } = boxes;
  return [features, gamma, codeCounts, codes, labels, counts, lower, upper];
}

function byteLengthOf(boxes: Boxes): number {
  return arraysOf(boxes).reduce((total, words) => total + words.byteLength, 0);
}

/** One layout of voters in the workspace. They are scanned until they have earned their trees, and then their shortcuts. */
export class Indexes {
  private readonly entries: Entries<Voters, Resident> = new WeakMap();

  constructor(
    private readonly workspace: Workspace,
    private readonly buildMember: BuildMember,
    private readonly usesTrees: boolean,
  ) {}

  /** Returns an array of pointers to the members. */
  readyFor(voters: Voters, rows: number, usesShortcuts = false): Pointer {
    const entry = this.workspace.cache.keep(
      this.entries,
      voters,
      () => sum(voters.members.map(byteLengthOf)),
      () => this.build(voters, this.usesTrees && rows >= ROWS_WORTH_A_TREE),
    );
    const resident = entry.value;
    if (this.usesTrees && resident.rowsSeen > 0) {
      if (resident.withTrees < resident.members.length) this.addTrees(entry, resident, voters, rows);
      else if (usesShortcuts) this.addShortcuts(entry, resident, voters, rows);
    }
    resident.rowsSeen += Math.max(ROWS_A_CALL, rows);
    return resident.list;
  }

  private build({ members: lists, classCount }: Voters, isIndexed: boolean): Resident {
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
      rowsForShortcuts: (ROWS_A_BOX_FOR_SHORTCUTS * boxCount) / lists.length,
      rowsSeen: 0,
      withTrees: isIndexed ? lists.length : 0,
      withShortcuts: 0,
    };
  }

  private addTrees(
    entry: Entry,
    resident: Resident,
    { members: lists, classCount }: Voters,
    rows: number,
  ): void {
    const { workspace } = this;
    const { members, staging } = resident;
    let budget = Math.min(MOST_BOXES_BUILT, rows * BOXES_BUILT_A_ROW);
    if (resident.rowsSeen + rows < ROWS_WORTH_A_TREE) return;
    // A call may also spend on trees what it would have spent on scanning.
    const earned = resident.withTrees + Math.floor((members.length * rows) / ROWS_WORTH_A_TREE);
    while (resident.withTrees < members.length && (budget > 0 || resident.withTrees < earned)) {
      const member = resident.withTrees++;
      budget -= lists[member].labels.length;
      workspace.cache.extend(entry, byteLengthOf(lists[member]), () => {
        members[member] = this.buildMember(this.stage(lists[member], staging), true, classCount);
        workspace.write(resident.list, members);
      });
    }
  }

  private addShortcuts(
    entry: Entry,
    resident: Resident,
    { members: lists, classCount }: Voters,
    rows: number,
  ): void {
    const { workspace } = this;
    const { members, staging } = resident;
    if (resident.rowsSeen < resident.rowsForShortcuts) return;
    let budget = rows * SHORTCUT_BYTES_A_ROW;
    while (resident.withShortcuts < members.length && budget > 0 && workspace.cache.hasRoomToExtend(entry)) {
      const member = resident.withShortcuts++;
      budget -= workspace.cache.extend(entry, byteLengthOf(lists[member]), () =>
        workspace.wasm.addShortcut(members[member], this.stage(lists[member], staging), classCount),
      );
    }
  }

  private stage(boxes: Boxes, staging: Pointer): Pointer {
    let cursor = staging;
    const arrays = arraysOf(boxes).map((words) => {
      const pointer = this.workspace.write(cursor, words);
      cursor += words.byteLength;
      return pointer;
    });
    return this.workspace.wasm.describeBoxes(
      boxes.labels.length,
      boxes.features.length,
      boxes.isSimpson,
      TIE_RULES.indexOf(boxes.tieRule),
      ...arrays,
    );
  }
}
