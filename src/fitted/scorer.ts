import type { Label } from "../data/labels";
import type { Table } from "../data/table";
import type { Kernel, Samples } from "../kernel/contract/prediction";

/** Where a block of encoded rows came from. */
export interface Source {
  readonly table: Table;
  readonly start: number;
  readonly end: number;
  /** The options of the call. */
  readonly given: object;
}

/** The fitted part of a model: from encoded rows to class numbers and probabilities. */
export interface Scorer<Block extends Samples = Samples> {
  /** Set if the scorer knows classes that y did not hold. */
  readonly classes?: readonly Label[];
  readonly boxCount: number;
  /** The columns that its answers depend on. */
  readonly readColumns: ReadonlySet<number>;
  /** Whether `prepare` needs the rows as they were given, which keeps it on the calling thread. */
  readonly readsSource?: boolean;
  readonly takesIntervals?: boolean;
  /** About how many working values a row needs, which sets the size of a block. */
  readonly cellsPerRow: number;
  /** Encoded rows as the other methods take them. */
  prepare(samples: Samples, kernel: Kernel, source: Source): Block;
  classify(kernel: Kernel, block: Block): Int32Array;
  /** Row by row and class by class. */
  probabilities(kernel: Kernel, block: Block): Float64Array;
  /** What a model file holds of it. `kind` names its class. */
  store(hasKeptRows?: boolean): { readonly kind: string; readonly [field: string]: unknown };
}
