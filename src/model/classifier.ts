import type { Category, Encoder, IgnoredReason } from "../data/columns";
import { encodeRows } from "../data/intervals";
import { type Label, readLabels } from "../data/labels";
import { type Row, type Rows, readTable, type Table } from "../data/table";
import { HyperboxesError, show } from "../errors";
import type { Backend, Kernel } from "../kernel/contract";
import { type BackendChoice, selectKernel } from "../kernel/select";
import { checkOptions, type Rules } from "../options";
import type { HeldRows } from "./held-rows";
import type { Scorer } from "./scorer";

/** Rows pass through the kernels in blocks, so that memory does not grow with the batch. */
const BLOCK_ROWS = 4096;
const BLOCK_CELLS = 2 ** 21;

export interface Fitted<Core extends Scorer = Scorer> {
  readonly encoder: Encoder;
  readonly classes: readonly Label[];
  readonly targetName: string | null;
  readonly scorer: Core;
  readonly held?: HeldRows;
}

export interface ColumnSummary {
  readonly name: string | null;
  readonly kind: "number" | "category" | "ignored";
  readonly reason?: IgnoredReason;
  readonly categories?: readonly Category[];
}

/** The members of a model whose type follows from the labels that it was trained on. */
export interface Labelled<L extends Label | null, Given = never> {
  readonly classes: readonly L[];
  predict(X: Rows, given?: Given): L[];
  predictOne(row: Row, given?: Given): L;
}

type BlockOf<Core extends Scorer> = ReturnType<Core["prepare"]>;

/** All that a model can do without training code. `Given` is what a call may give beside the rows. */
export abstract class Classifier<Core extends Scorer = Scorer, Given extends object = never> {
  protected state: Fitted<Core> | null = null;
  private chosenKernel: Kernel | null = null;

  constructor(
    /** The name of the estimator's class, which survives minifying. */
    readonly kind: string,
    private readonly backendChoice: BackendChoice = "auto",
  ) {}

  /** The backend that runs this model. */
  get backend(): Backend {
    return this.kernel.backend;
  }

  /** The labels, ascending. The columns of `predictProba` are in this order. */
  get classes(): readonly Label[] {
    return this.fitted.classes;
  }

  /** How each training column was understood, and why any was left out. */
  get columns(): ColumnSummary[] {
    const { columns, names } = this.fitted.encoder;
    return columns.map((column, index) => {
      const name = names?.[index] ?? null;
      if (column.kind === "category") return { name, kind: column.kind, categories: [...column.categories] };
      return column.kind === "ignored"
        ? { name, kind: column.kind, reason: column.reason }
        : { name, kind: column.kind };
    });
  }

  get targetName(): string | null {
    return this.fitted.targetName;
  }

  get boxCount(): number {
    return this.fitted.scorer.boxCount;
  }

  predict(X: Rows, given?: Given): Label[] {
    const { scorer, classes } = this.fitted;
    const labels: Label[] = [];
    this.forEachBlock(X, given, (samples) => {
      const numbers = scorer.classify(this.kernel, samples);
      for (let row = 0; row < numbers.length; row++) labels.push(classes[numbers[row]]);
    });
    return labels;
  }

  predictOne(row: Row, given?: Given): Label {
    return this.predict([row], given)[0];
  }

  predictProba(X: Rows, given?: Given): number[][] {
    return this.nestedScores(X, given, (samples) => this.fitted.scorer.probabilities(this.kernel, samples));
  }

  /** Fills `out` with the probabilities, row by row, and returns it. */
  predictProbaInto<Out extends Float32Array | Float64Array>(X: Rows, out: Out, given?: Given): Out {
    const { scorer, classes } = this.fitted;
    const table = this.read(X);
    const isFloats = ArrayBuffer.isView(out) && /^Float(32|64)Array$/.test(out[Symbol.toStringTag]);
    if (!isFloats || out.length !== table.rows * classes.length) {
      throw new HyperboxesError(
        `out is ${isFloats ? `of length ${out.length}` : show(out)}; expected a Float32Array or Float64Array ` +
          `of length ${table.rows * classes.length} (${table.rows} rows × ${classes.length} classes)`,
      );
    }
    this.forEachBlock(X, given, (samples, start) => {
      out.set(scorer.probabilities(this.kernel, samples), start * classes.length);
    });
    return out;
  }

  /** Accuracy, from 0 to 1. */
  score(X: Rows, y: ArrayLike<Label>, given?: Given): number {
    const { rows } = this.read(X);
    const truth = readLabels(y, rows, this.classes.at(-1));
    if (rows === 0) throw new HyperboxesError("X has 0 rows; expected at least one to score");
    return this.predict(X, given).filter((label, row) => label === truth[row]).length / rows;
  }

  protected get kernel(): Kernel {
    this.chosenKernel ??= selectKernel(this.backendChoice);
    return this.chosenKernel;
  }

  protected get fitted(): Fitted<Core> {
    if (this.state) return this.state;
    throw new HyperboxesError(
      `This ${this.kind} is not fitted; call fit(X, y) first, or open a saved model with load()`,
    );
  }

  /** Whether it takes intervals, and rows with a `null` label. */
  protected get takesUncertainRows(): boolean {
    return false;
  }

  protected read(X: Rows, { columns, names } = this.fitted.encoder): Table {
    return this.accepted(readTable(X, columns.length, names));
  }

  protected accepted(table: Table): Table {
    if (!table.upper || this.takesUncertainRows) return table;
    throw new HyperboxesError(
      `X holds intervals, which only the single GFMM learners take; ${this.kind} expects points`,
    );
  }

  /** What a call may give beside the rows. */
  protected get callRules(): Partial<Rules<Given>> {
    return {};
  }

  protected forEachBlock(
    X: Rows,
    options: Given | undefined,
    visit: (block: BlockOf<Core>, start: number) => void,
  ): void {
    const { encoder, scorer } = this.fitted;
    const table = this.read(X);
    // A number here is the index that `rows.map(model.predictOne, model)` passes along.
    const given = typeof options === "object" ? checkOptions<object>(this.kind, options, this.callRules) : {};
    const blockRows = Math.min(BLOCK_ROWS, Math.ceil(BLOCK_CELLS / (table.columns + scorer.cellsPerRow)));
    for (let start = 0; start < table.rows; start += blockRows) {
      const end = Math.min(table.rows, start + blockRows);
      const block = scorer.prepare(encodeRows(encoder, table, start, end), this.kernel, {
        table,
        start,
        end,
        given,
      });
      visit(block as BlockOf<Core>, start);
    }
  }

  protected nestedScores(
    X: Rows,
    given: Given | undefined,
    scoresOf: (block: BlockOf<Core>) => Float64Array,
  ): number[][] {
    const width = this.classes.length;
    const rows: number[][] = [];
    this.forEachBlock(X, given, (samples) => {
      const scores = scoresOf(samples);
      for (let start = 0; start < scores.length; start += width) {
        const row = new Array<number>(width);
        for (let label = 0; label < width; label++) row[label] = scores[start + label];
        rows.push(row);
      }
    });
    return rows;
  }
}
