import { type Boxes, type Committee, TIE_RULES } from "../contract";
import type { Pointer } from "./instance";
import type { Words, Workspace } from "./workspace";

/** Building a tree costs about as much as scanning its boxes for this many rows. */
const ROWS_WORTH_A_TREE = 48;

interface Resident {
  readonly list: Pointer;
  readonly isIndexed: boolean;
  readonly generation: number;
  rowsSeen: number;
}

type BuildMember = (boxes: Pointer, isIndexed: boolean, classCount: number) => Pointer;

function arraysOf(boxes: Boxes): Words[] {
  const { features, gamma, codeCounts, codes, labels, counts, lower, upper } = boxes;
  return [features, gamma, codeCounts, codes, labels, counts, lower, upper];
}

function byteLengthOf(boxes: Boxes): number {
  return arraysOf(boxes).reduce((total, words) => total + words.byteLength, 0);
}

/** One layout of committees in the workspace. A committee is scanned until it has earned its trees. */
export class Indexes {
  private readonly residents = new WeakMap<Committee, Resident>();

  constructor(
    private readonly workspace: Workspace,
    private readonly buildMember: BuildMember,
    private readonly usesTrees: boolean,
  ) {}

  /** Returns an array of pointers to the members. */
  readyFor(committee: Committee, rows: number): Pointer {
    let resident = this.residents.get(committee);
    if (resident?.generation !== this.workspace.generation) resident = undefined;
    const rowsSeen = (resident?.rowsSeen ?? 0) + rows;
    const isIndexed = this.usesTrees && rowsSeen >= ROWS_WORTH_A_TREE;
    if (resident?.isIndexed !== isIndexed) {
      resident = this.workspace.keep(() => this.build(committee, isIndexed));
      this.residents.set(committee, resident);
    }
    resident.rowsSeen = rowsSeen;
    return resident.list;
  }

  private build(committee: Committee, isIndexed: boolean): Resident {
    const { workspace } = this;
    const largest = committee.members.reduce((most, boxes) => Math.max(most, byteLengthOf(boxes)), 0);
    const staging = workspace.wasm.reserve(largest) >>> 0;
    const members = Int32Array.from(committee.members, (boxes) => {
      let cursor = staging;
      const arrays = arraysOf(boxes).map((words) => {
        const pointer = workspace.write(cursor, words);
        cursor += words.byteLength;
        return pointer;
      });
      const described = workspace.wasm.describeBoxes(
        boxes.labels.length,
        boxes.features.length,
        boxes.isSummed,
        TIE_RULES.indexOf(boxes.tieRule),
        ...arrays,
      );
      return this.buildMember(described, isIndexed, committee.classCount);
    });
    return { list: workspace.upload(members), isIndexed, generation: workspace.generation, rowsSeen: 0 };
  }
}
