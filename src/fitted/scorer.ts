import type { Validator } from "../core/options";
import type { Encoder } from "../data/columns";
import type { HeldRows } from "../data/held-rows";
import type { Label } from "../data/labels";
import type { Notation } from "../data/notation";
import type { Table } from "../data/table";
import type { Backend, Boxes, Kernel, Samples, Voters } from "../kernel/contract/prediction";
import type { NoveltyModel } from "./novelty-model";

/** Where a block of encoded rows came from. */
export interface Source {
  readonly table: Table;
  readonly start: number;
  readonly end: number;
  /** The options of the call. */
  readonly given: object;
}

export function wholeSource(table: Table, given: object): Source {
  return { table, start: 0, end: table.rows, given };
}

/** Weighted nearest-box members on a byte grid. */
export interface GridMembers {
  readonly members: readonly Boxes[];
  readonly weights: Int32Array;
  readonly classCount: number;
  prepare(samples: Samples): Samples;
}

/** The fitted part of a model: from encoded rows to class numbers and probabilities. */
export interface Scorer<Block extends Samples = Samples> {
  readonly boxCount: number;
  /** The columns that its answers depend on. */
  readonly readColumns: ReadonlySet<number>;
  /** About how many working values a row needs, which sets the size of a block. */
  readonly cellsPerRow: number;
  /** For what a call may give beside the rows. */
  readonly callValidators: Readonly<Record<string, Validator>>;
  /** If it has such members, novelty also measures the distance to their boxes. */
  readonly gridMembers?: GridMembers;
  /** Set if its answers are just a count of these members' votes, which can be made in parts. */
  readonly equalVoters?: Voters;
  /** A rough guess at how much of a row's time a worker could take over. */
  workerMsPerRow(backend: Backend): number;
  /** Encoded rows as the other methods take them. It throws for intervals that it cannot answer. */
  prepare(samples: Samples, kernel: Kernel, source: Source): Block;
  classify(kernel: Kernel, block: Block): Int32Array;
  /** Row by row and class by class. */
  probabilities(kernel: Kernel, block: Block): Float64Array;
}

/** All that a trained model is. It is never changed, only replaced. */
export interface Fitted<Core extends Scorer = Scorer> {
  readonly encoder: Encoder;
  readonly classes: readonly Label[];
  readonly targetName: string | null;
  readonly notation?: Notation;
  readonly scorer: Core;
  readonly held?: HeldRows;
  /** What an algorithm that follows a stream needs to go on. Only that algorithm reads it. */
  readonly stream?: object;
  /** Absent for a model from a file of format 1. */
  readonly novelty?: NoveltyModel;
}

/** From the time that a row takes for each member, and for each box on each backend. */
export function msPerRowOf(memberCount: number, boxCount: number, backend: Backend): number {
  return memberCount * 1e-4 + boxCount * (backend === "wasm" ? 1e-7 : 1e-5);
}
