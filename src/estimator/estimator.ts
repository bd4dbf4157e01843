import { HyperboxesError } from "../core/errors";
import { MAX_COLUMNS } from "../core/limits";
import { checkOptions, either, integerIn, listOf, oneOf, text, type Validators } from "../core/options";
import { bothBounds, encodeRows } from "../data/intervals";
import { classesOf, classNumbers, type Label, readLabels } from "../data/labels";
import { learnColumns } from "../data/profile";
import { minMax, type Scaler, unscaled } from "../data/scaling";
import { type Rows, readTrainingTable, type Table } from "../data/table";
import type { TrainingSet } from "../data/training-set";
import { corrupt } from "../file/container";
import { writeModel } from "../file/write";
import { Classifier, type Fitted, type Labelled, type NoExtras } from "../fitted/classifier";
import type { Scorer, Source } from "../fitted/scorer";
import { type BackendChoice, backendValidator } from "../kernel/backend";
import { selectKernel } from "../kernel/training";
import { builtInWorker } from "../workers/built-in";
import { type AsyncOptions, asyncValidators, runAsync } from "../workers/run-async";
import { finish, type Steps } from "../workers/steps";

export interface EstimatorOptions {
  /** With `false`, numbers are taken as they are. Default `true`. */
  readonly scale?: boolean;
  /** Columns, by name or number, to use even if they look like identifiers or free text. */
  readonly keepColumns?: readonly (string | number)[];
  /** Default `"auto"`: WebAssembly SIMD where it can be compiled, else pure TypeScript. */
  readonly backend?: BackendChoice;
}

export interface FitOptions {
  /** Names for the columns of X. For records, the keys to use. */
  readonly featureNames?: readonly string[];
  readonly targetName?: string;
}

export interface SaveOptions {
  /** With `false`, leaves out the training rows that `partialFit` keeps in order to go on learning well. */
  readonly keptRows?: boolean;
}

export const estimatorValidators: Validators<EstimatorOptions> = {
  scale: oneOf(true, false),
  keepColumns: listOf(either(text, integerIn(0, MAX_COLUMNS - 1)), 0),
  backend: backendValidator,
};

const MS_FOR_CELL = 2e-4;
const SLOWNESS_OF_JS = 7;

const fitValidators: Validators<FitOptions> = { featureNames: listOf(text), targetName: text };

/** A model that can be trained and saved. */
export abstract class Estimator<
  Options extends EstimatorOptions = EstimatorOptions,
  Core extends Scorer = Scorer,
  Given extends object = NoExtras,
> extends Classifier<Core, Given> {
  /** The options that were given. */
  readonly options: Options;
  protected readonly selectKernel = selectKernel;
  protected readonly workerCode = builtInWorker;
  /** Calls that change the model are numbered as they begin. The latest of them to succeed wins. */
  private lastCall = 0;
  private winningCall = 0;

  constructor(kind: string, options: Options, validators: Validators<Options>) {
    const checked = checkOptions(kind, options, validators);
    super(kind, checked.backend);
    this.options = checked;
  }

  /** @internal */
  static restore(estimator: Estimator<EstimatorOptions, Scorer, object>, fitted: Fitted): void {
    if (!estimator.owns(fitted.scorer))
      throw corrupt(`its fitted part is not that of this ${estimator.kind}`);
    estimator.state = fitted;
  }

  /** @internal */
  static fittedOf<Core extends Scorer>(estimator: Estimator<EstimatorOptions, Core, object>): Fitted<Core> {
    return estimator.fitted;
  }

  /** @internal A rough guess at the time of a fit on one thread. */
  static expectedFitMs(
    estimator: Estimator<EstimatorOptions, Scorer, object>,
    rows: number,
    columns: number,
  ): number {
    return (
      rows *
      (estimator.msForRow + MS_FOR_CELL * columns) *
      (estimator.backend === "wasm" ? 1 : SLOWNESS_OF_JS)
    );
  }

  /** Learns afresh. If it throws, the model stays as it was. */
  fit<L extends Label | null>(
    X: Rows,
    y: ArrayLike<L>,
    options: FitOptions | (FitOptions & Given) = {},
  ): Labelled<L, Given> & this {
    const checked = this.checkFitOptions("fit", options);
    this.commit(finish(this.learn(this.tableToLearn(X, checked), y, checked), this.kernel));
    return this as Labelled<L, Given> & this;
  }

  /** As `fit`, without holding up this thread, and with the same result. X and y must not change until it settles. */
  async fitAsync<L extends Label | null>(
    X: Rows,
    y: ArrayLike<L>,
    options: (FitOptions & AsyncOptions) | (FitOptions & AsyncOptions & Given) = {},
  ): Promise<Labelled<L, Given> & this> {
    const checked = checkOptions<FitOptions & AsyncOptions>("fitAsync", options, {
      ...fitValidators,
      ...asyncValidators,
      ...this.callValidators,
    });
    const { kernel, workerCode } = this;
    const table = this.tableToLearn(X, checked);
    const call = ++this.lastCall;
    const fitted = await runAsync(
      {
        kernel,
        workerCode,
        expectedMs: Estimator.expectedFitMs(this, table.rows, table.columns),
        steps: () => this.learn(table, y, checked),
      },
      checked,
    );
    this.commit(fitted, call);
    return this as Labelled<L, Given> & this;
  }

  /** The model as bytes, for `load`. They are the same on both backends. */
  save(options: SaveOptions = {}): Uint8Array {
    const { keptRows = true } = checkOptions<SaveOptions>("save", options, { keptRows: oneOf(true, false) });
    return finish(writeModel(this.kind, this.storedOptions(), this.fitted, keptRows));
  }

  protected commit(fitted: Fitted<Core>, call = ++this.lastCall): void {
    if (call < this.winningCall) {
      throw new HyperboxesError(
        "fitAsync: a later call changed this model while it trained, so its result was dropped; await it first",
      );
    }
    this.winningCall = call;
    this.state = fitted;
  }

  /** Whether this estimator, with its options, could have trained this scorer. */
  protected abstract owns(scorer: Scorer): boolean;

  protected fileOf(fitted: Fitted): Steps<Uint8Array> {
    return writeModel(this.kind, {}, fitted, false);
  }

  protected tableToLearn(X: Rows, { featureNames }: FitOptions): Table {
    return this.accepted(readTrainingTable(X, featureNames ?? null));
  }

  protected *learn(table: Table, y: unknown, options: FitOptions, willContinue = false): Steps<Fitted<Core>> {
    const { targetName = null } = options;
    const given = readLabels(y, table.rows, undefined, this.takesUncertainRows);
    const classes = Object.freeze(classesOf(given));
    const labels = classNumbers(given, classes);
    const encoder = yield* learnColumns(
      bothBounds(table),
      this.chosenScaler,
      this.options.keepColumns ?? [],
      willContinue,
    );
    const samples = table.upper ? encodeRows(encoder, table) : yield* encoder.encodeInSteps(table);
    const set = { columns: encoder.columns, samples, labels, classes, classCount: classes.length };
    const scorer = yield* this.train(set, { table, start: 0, end: table.rows, given: options }, willContinue);
    return {
      encoder: encoder.readingOnly(scorer.readColumns),
      classes: scorer.classes ?? classes,
      targetName,
      scorer,
      trainingLabels: labels,
    };
  }

  /** About how long a narrow row takes to learn. */
  protected get msForRow(): number {
    return 0.15;
  }

  protected get chosenScaler(): Scaler {
    return this.options.scale === false ? unscaled : this.scaler;
  }

  protected storedOptions(): object {
    return { ...this.options, backend: undefined };
  }

  protected checkFitOptions(method: string, options: object): FitOptions {
    return checkOptions<FitOptions>(method, options, { ...fitValidators, ...this.callValidators });
  }

  protected get scaler(): Scaler {
    return minMax;
  }

  protected abstract train(set: TrainingSet, source: Source, willContinue: boolean): Steps<Core>;
}
