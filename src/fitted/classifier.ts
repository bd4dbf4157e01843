import { HyperboxesError, optionError, show } from "../core/errors";
import { checkOptions } from "../core/options";
import type { Labels } from "../data/inputs";
import { type Label, readLabels } from "../data/labels";
import type { Notation } from "../data/notation";
import type { Cell, Rows, Table } from "../data/table";
import { labelList } from "../data/target";
import type { Backend, Kernel } from "../kernel/contract/prediction";
import { type AsyncOptions, asyncValidators, runAsync, type WorkerCode } from "../workers/run-async";
import type { Steps } from "../workers/steps";
import { type ColumnSummary, summariseColumns } from "./column-summary";
import { type Answers, type Call, expectedWorkerMs, forEachBlock, predictOnWorkers } from "./prediction";
import type { Fitted, Scorer } from "./scorer";
import { predictInSlices } from "./slices";
import type { Labelled, NoExtras, RecordOf, RowLike, RowsLike } from "./typed";

export type { Labelled, NoExtras };

/** What `console.log` and `JSON.stringify` show of a model. Only a fitted model has the optional fields. */
export interface ModelSummary {
  /** The name of the model's class. */
  readonly kind: string;
  /** Whether it has been trained or loaded. */
  readonly isFitted: boolean;
  /** The name of the labels' column, or null if it was given none. */
  readonly targetName?: string | null;
  /** How many classes it knows. */
  readonly classCount?: number;
  /** How many columns it takes. */
  readonly columnCount?: number;
  /** How many boxes it has. */
  readonly boxCount?: number;
}

type BlockOf<Core extends Scorer> = ReturnType<Core["prepare"]>;

/** What an entry point of the package provides a model with. */
export interface Runtime<Core extends Scorer> {
  kernel(): Kernel;
  readonly workerCode: WorkerCode;
  /** The bytes from which a worker can open this state. */
  fileOf(fitted: Fitted<Core>): Steps<Uint8Array>;
}

/** How a fitted state has been used asynchronously. Workers know by its identity that they have the file. */
interface AsyncUse {
  readonly fitted: Fitted;
  rowsAsked: number;
  model?: { readonly file: Uint8Array };
}

function putLabels(labels: Label[], classes: readonly Label[], numbers: Answers, start: number): void {
  for (let row = 0; row < numbers.length; row++) labels[start + row] = classes[numbers[row]];
}

function putRows(
  rows: number[][],
  { length: width }: readonly Label[],
  scores: Answers,
  start: number,
): void {
  for (let row = start, cell = 0; cell < scores.length; row++) {
    const values = new Array<number>(width);
    for (let label = 0; label < width; label++) values[label] = scores[cell++];
    rows[row] = values;
  }
}

/** All that a model can do without training code. `Given` is what a call may give beside the rows. */
export class Classifier<Core extends Scorer = Scorer, Given extends object = NoExtras> {
  private asyncUse: AsyncUse | null = null;

  constructor(
    /** The name of the estimator's class, which survives minifying. */
    readonly kind: string,
    private readonly runtime: Runtime<Core>,
    protected state: Fitted<Core> | null,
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
    return summariseColumns(this.fitted.encoder);
  }

  /** The one value that a column had, if it was left out for being constant. */
  constantOf(column: number): Cell {
    const { columns, featuresOf } = this.fitted.encoder;
    const found = columns[featuresOf[column]?.[0]];
    return found?.kind === "ignored" ? found.value : undefined;
  }

  /** The name of the labels' column, or null if the fit was given none. */
  get targetName(): string | null {
    return this.fitted.targetName;
  }

  /** How the training file wrote numbers and dates, if it was read by `hyperboxes/csv` and its cells showed that. */
  get notation(): Notation {
    return { ...this.fitted.notation };
  }

  /** How many boxes the model has in all. */
  get boxCount(): number {
    return this.fitted.scorer.boxCount;
  }

  /** The most probable class of each row. */
  predict(X: RowsLike<RecordOf<this>>, given?: Given): Label[] {
    return this.labelsOf(X, given);
  }

  private labelsOf(X: Rows, given?: Given): Label[] {
    const { scorer, classes } = this.fitted;
    const labels: Label[] = [];
    this.forEachBlock(X, given, (block, start) =>
      putLabels(labels, classes, scorer.classify(this.kernel, block), start),
    );
    return labels;
  }

  /** The most probable class of one row. For many rows, `predict` is faster. */
  predictOne(row: RowLike<RecordOf<this>>, given?: Given): Label {
    return this.labelsOf([row], given)[0];
  }

  /** For each row, the probability of each class, in the order of `classes`. */
  predictProba(X: RowsLike<RecordOf<this>>, given?: Given): number[][] {
    return this.nestedScores(X, given, (block) => this.fitted.scorer.probabilities(this.kernel, block));
  }

  /** Fills `out` with the probabilities, row by row, and returns it. */
  predictProbaInto<Out extends Float32Array | Float64Array>(X: Rows, out: Out, given?: Given): Out {
    const { scorer, classes } = this.fitted;
    const table = this.read(X);
    const isFloats = ArrayBuffer.isView(out) && /^Float(32|64)Array$/.test(out[Symbol.toStringTag]);
    if (!isFloats || out.length !== table.rows * classes.length) {
      throw optionError(
        `out is ${isFloats ? `of length ${out.length}` : show(out)}; expected a Float32Array or Float64Array ` +
          `of length ${table.rows * classes.length} (${table.rows} rows × ${classes.length} classes)`,
      );
    }
    this.forEachBlock(X, given, (block, start) =>
      out.set(scorer.probabilities(this.kernel, block), start * classes.length),
    );
    return out;
  }

  /** As `predict`, without holding up this thread. X must not change until it settles. */
  predictAsync(
    X: RowsLike<RecordOf<this>>,
    options: AsyncOptions | (AsyncOptions & Given) = {},
  ): Promise<Label[]> {
    return this.answerAsync("predictAsync", X, options, putLabels);
  }

  /** As `predictProba`, without holding up this thread. X must not change until it settles. */
  predictProbaAsync(X: Rows, options: AsyncOptions | (AsyncOptions & Given) = {}): Promise<number[][]> {
    return this.answerAsync("predictProbaAsync", X, options, putRows);
  }

  /** Accuracy, from 0 to 1. `y` is the labels, or the name of the column of X that holds them. */
  score(X: Rows, y: Labels<Label> | string, given?: Given): number {
    const { rows, names } = this.read(X);
    const truth = readLabels(labelList(X, y, names), rows, this.classes.at(-1));
    if (rows === 0) throw new HyperboxesError("X has 0 rows; expected at least one to score");
    return this.labelsOf(X, given).filter((label, row) => label === truth[row]).length / rows;
  }

  /** What `JSON.stringify` and `console.log` show. It is not the model: `save` gives that. */
  toJSON(): ModelSummary {
    const { kind, state } = this;
    if (!state) return { kind, isFitted: false };
    const { targetName, classes, encoder, scorer } = state;
    const [classCount, columnCount] = [classes.length, encoder.width];
    return { kind, isFitted: true, targetName, classCount, columnCount, boxCount: scorer.boxCount };
  }

  [Symbol.for("nodejs.util.inspect.custom")](): ModelSummary {
    return this.toJSON();
  }

  protected get kernel(): Kernel {
    return this.runtime.kernel();
  }

  protected get fitted(): Fitted<Core> {
    if (this.state) return this.state;
    throw new HyperboxesError(
      `This ${this.kind} is not fitted; call fit(X, y) first, or open a saved model with load()`,
      { code: "not-fitted" },
    );
  }

  protected read(X: Rows): Table {
    return this.fitted.encoder.read(X);
  }

  protected forEachBlock(
    X: Rows,
    options: Given | undefined,
    visit: (block: BlockOf<Core>, start: number) => void,
  ): void {
    const { kind, kernel, fitted } = this;
    // A number here is the index that `rows.map(model.predictOne, model)` passes along.
    const given =
      typeof options === "object" ? checkOptions(kind, options, fitted.scorer.callValidators) : {};
    const call = { kernel, fitted, table: this.read(X), given };
    forEachBlock(call, (block, start) => visit(block as BlockOf<Core>, start));
  }

  protected nestedScores(
    X: Rows,
    given: Given | undefined,
    scoresOf: (block: BlockOf<Core>) => Float64Array,
  ): number[][] {
    const rows: number[][] = [];
    this.forEachBlock(X, given, (block, start) => putRows(rows, this.classes, scoresOf(block), start));
    return rows;
  }

  private async answerAsync<Answer>(
    method: string,
    X: Rows,
    options: object,
    put: (into: Answer[], classes: readonly Label[], answers: Answers, start: number) => void,
  ): Promise<Answer[]> {
    const { fitted, kernel, runtime } = this;
    const validators = { ...asyncValidators, ...fitted.scorer.callValidators };
    const given = checkOptions<AsyncOptions>(method, options, validators);
    const call: Call = { kernel, fitted, table: this.read(X), given };
    const results = new Array<Answer>(call.table.rows);
    const take = (answers: Answers, start: number) => put(results, call.fitted.classes, answers, start);
    const wantsLabels = method === "predictAsync";
    const use: AsyncUse = this.asyncUse?.fitted === fitted ? this.asyncUse : { fitted, rowsAsked: 0 };
    use.rowsAsked += call.table.rows;
    this.asyncUse = use;
    function* steps(hasWorkers: boolean): Steps<void> {
      if (!hasWorkers) return yield* predictInSlices(call, wantsLabels, take);
      use.model ??= { file: yield* runtime.fileOf(fitted) };
      yield* predictOnWorkers(call, use.model, wantsLabels, take);
    }
    const expectedMs = expectedWorkerMs(call, use.rowsAsked);
    await runAsync({ kernel, workerCode: runtime.workerCode, expectedMs, isRepeated: true, steps }, given);
    return results;
  }
}
