import { HyperboxesError } from "../core/errors";
import { checkOptions, oneOf, type Validator, type Validators } from "../core/options";
import type { Labels, Rows } from "../data/inputs";
import type { Label } from "../data/labels";
import { labelList } from "../data/target";
import { Classifier } from "../fitted/classifier";
import { type ModelFile, readFitted, writeModel } from "../fitted/model-file";
import type { Fitted, Scorer } from "../fitted/scorer";
import type { NoExtras, TargetIn, Trained } from "../fitted/typed";
import { calibratedOn } from "../inspect/novelty/learn-novelty";
import { noveltyOf } from "../inspect/novelty/novelty";
import { selectKernel } from "../kernel/training";
import { builtInWorker } from "../workers/built-in";
import { type AsyncOptions, asyncValidators, runAsync } from "../workers/run-async";
import { finish } from "../workers/steps";
import type { Algorithm, Trainer } from "./algorithm";
import { learn, tableToLearn, withTargetName } from "./learn";
import { type EstimatorOptions, type FitOptions, fitValidators, type SaveOptions } from "./options";

const MS_FOR_CELL = 2e-4;
const SLOWNESS_OF_JS = 7;

/** What makes one kind of estimator. */
export interface EstimatorKind<Options, OwnAlgorithm> {
  /** The name of its class, under which it is saved. */
  readonly name: string;
  readonly validators: Validators<Options>;
  /** It throws for options that do not go together. */
  algorithmOf(options: Options): OwnAlgorithm;
}

/** A model that can be trained and saved. */
export class Estimator<
  Options extends EstimatorOptions = EstimatorOptions,
  Core extends Scorer = Scorer,
  Given extends object = NoExtras,
  OwnAlgorithm extends Algorithm<Core> = Algorithm<Core>,
> extends Classifier<Core, Given> {
  /** The options that were given. */
  readonly options: Options;
  protected readonly algorithm: OwnAlgorithm;
  private readonly validators: Readonly<Record<string, Validator>>;
  /** Calls that change the model are numbered as they begin. The latest of them to succeed wins. */
  private lastCall = 0;
  private winningCall = 0;

  constructor({ name, validators, algorithmOf }: EstimatorKind<Options, OwnAlgorithm>, given: Options) {
    const options = checkOptions(name, given, validators);
    const algorithm = algorithmOf(options);
    const fileOf = (fitted: Fitted<Core>) => writeModel(name, {}, fitted, algorithm);
    super(name, { kernel: () => selectKernel(options.backend), workerCode: builtInWorker, fileOf }, null);
    this.options = options;
    this.algorithm = algorithm;
    this.validators = validators;
  }

  /** Learns afresh. `y` is the labels, or the name of the column of X that holds them. If it throws, the model stays as it was. */
  fit<L extends Label | null, Form extends Rows = Rows, Y extends Labels<L> | string = Labels<L>>(
    X: Form,
    y: TargetIn<Form, Y> & (Labels<L> | string),
    options: FitOptions | (FitOptions & Given) = {},
  ): Trained<Form, Y, L, Given> & this {
    const { trainer } = this;
    const checked = withTargetName(this.checkFitOptions("fit", options, this.algorithm.fitValidators), y);
    const labels = labelList(X, y, checked.featureNames);
    this.commit(finish(learn(trainer, tableToLearn(X, checked), labels, checked), trainer.kernel));
    return this as Trained<Form, Y, L, Given> & this;
  }

  /** As `fit`, without holding up this thread, and with the same result. X and y must not change until it settles. */
  async fitAsync<L extends Label | null, Form extends Rows = Rows, Y extends Labels<L> | string = Labels<L>>(
    X: Form,
    y: TargetIn<Form, Y> & (Labels<L> | string),
    options: (FitOptions & AsyncOptions) | (FitOptions & AsyncOptions & Given) = {},
  ): Promise<Trained<Form, Y, L, Given> & this> {
    const { trainer } = this;
    const checked: FitOptions & AsyncOptions = withTargetName(
      this.checkFitOptions("fitAsync", options, { ...asyncValidators, ...this.algorithm.fitValidators }),
      y,
    );
    const labels = labelList(X, y, checked.featureNames);
    const table = tableToLearn(X, checked);
    const work = {
      kernel: trainer.kernel,
      workerCode: builtInWorker,
      expectedMs: this.expectedFitMs(table.rows, table.columns),
      steps: () => learn(trainer, table, labels, checked),
    };
    const call = ++this.lastCall;
    this.commit(await runAsync(work, checked), call);
    return this as Trained<Form, Y, L, Given> & this;
  }

  /** How unfamiliar each row is, from 0 to 1. About 1 % of rows like the training rows are above 0.99. */
  novelty(X: Rows): number[] {
    return noveltyOf(this.kernel, this.fitted, this.read(X));
  }

  /** From now on, `novelty` takes these rows as the ordinary ones. A model from a file of format 1 needs this first. */
  calibrateNovelty(X: Rows): this {
    this.commit(calibratedOn(this.kernel, this.fitted, this.read(X)));
    return this;
  }

  /** The model as bytes, for `load`. Give `keptRows: true` for a checkpoint, which also holds training rows. */
  save(options: SaveOptions = {}): Uint8Array<ArrayBuffer> {
    const { keptRows = false } = checkOptions<SaveOptions>("save", options, { keptRows: oneOf(true, false) });
    // A file cannot hold live objects, such as a pool.
    const stored = Object.entries(this.options).filter(
      ([name, value]) =>
        name !== "backend" && !(typeof value === "object" && this.validators[name].isHeldAsGiven),
    );
    const { kind, fitted, algorithm } = this;
    const stream = algorithm.stream && finish(algorithm.stream.write(fitted, keptRows));
    return finish(
      writeModel(kind, Object.fromEntries(stored), fitted, algorithm, { hasKeptRows: keptRows, stream }),
    );
  }

  /** A rough guess at the time of a fit on one thread, by which asynchronous calls decide whether to start workers. */
  expectedFitMs(rows: number, columns: number): number {
    const slowness = this.backend === "wasm" ? 1 : SLOWNESS_OF_JS;
    return rows * (this.algorithm.msPerRow + MS_FOR_CELL * columns) * slowness;
  }

  /** Takes the fitted state of a file. `load` calls it. */
  restore(file: ModelFile): this {
    const fitted = readFitted(file, this.algorithm.read);
    this.commit(this.algorithm.stream?.read(fitted, file) ?? fitted);
    return this;
  }

  protected get trainer(): Trainer<OwnAlgorithm> {
    const { kind, algorithm, options } = this;
    return { kind, algorithm, kernel: selectKernel(options.backend), options };
  }

  protected commit(fitted: Fitted<Core>, call = ++this.lastCall): void {
    if (call < this.winningCall) {
      throw new HyperboxesError(
        "fitAsync: a later call changed this model while it trained, so its result was dropped; await it first",
        { code: "overtaken" },
      );
    }
    this.winningCall = call;
    this.state = fitted;
  }

  protected checkFitOptions(method: string, options: object, more: object = {}): FitOptions {
    return checkOptions<Omit<FitOptions, "sampleWeight">>(method, options, { ...fitValidators, ...more });
  }
}
