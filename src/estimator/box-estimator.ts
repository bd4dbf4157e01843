import { sequence } from "../core/arrays";
import { HyperboxesError, show } from "../core/errors";
import { checkOptions } from "../core/options";
import { Encoder } from "../data/columns";
import { extendColumns } from "../data/extend";
import {
  canHold,
  type HeldRows,
  holdsRecords,
  isDueForRefit,
  withBatch,
  withNewKeys,
} from "../data/held-rows";
import { bothBounds, encodeRows } from "../data/intervals";
import { classesOf, classNumbers, type Label, readLabels } from "../data/labels";
import type { Row, Rows, Table } from "../data/table";
import type { TrainingSet } from "../data/training-set";
import type { BoxScorer } from "../fitted/box-scorer";
import type { Fitted, Labelled } from "../fitted/classifier";
import { type Box, describeBoxes } from "../fitted/describe-boxes";
import { type ExplainOptions, type Explanation, explainRow } from "../inspect/explain/explain";
import { type RuleList, type RuleOptions, summariseAsRules } from "../inspect/rules/rules";
import { pickSamples } from "../kernel/contract/samples";
import { withNewCategories } from "../learning/extend-axes";
import { type PruneOptions, prune, pruneValidators } from "../learning/pruning";
import { finish, type Steps } from "../workers/steps";
import { Estimator, type EstimatorOptions, type FitOptions } from "./estimator";
import { withWidenedScales } from "./widen-scales";

const WARM_UP_ROWS = 200;

/** An estimator whose boxes each have a class. */
export abstract class BoxEstimator<
  Options extends EstimatorOptions,
  Core extends BoxScorer,
> extends Estimator<Options, Core> {
  /** Each class's highest box membership, from 0 to 1. For an ensemble, the mean over its members. */
  memberships(X: Rows): number[][] {
    return this.nestedScores(X, undefined, (samples) => this.fitted.scorer.memberships(this.kernel, samples));
  }

  /** The boxes of one member, in the units and categories of the training rows. A single learner is member 0. */
  boxes(member = 0): Box[] {
    const { members } = this.fitted.scorer;
    if (members[member]) return describeBoxes(this.fitted, members[member]);
    throw new HyperboxesError(
      `boxes: the member is ${show(member)}; expected a whole number from 0 to ${members.length - 1}`,
    );
  }

  /** Why a row gets its answer, in the names, units and categories of the training rows. */
  explain(row: Row, options: ExplainOptions = {}): Explanation {
    return explainRow(this.kernel, this.fitted, this.read([row]), options);
  }

  /** A short list of boxes that stands in for the whole model. */
  rules(options: RuleOptions = {}): RuleList {
    return summariseAsRules(this.kernel, this.fitted, options);
  }

  /** Learns further rows, keeping what it knows. If it throws, the model stays as it was. */
  partialFit<L extends Label | null>(X: Rows, y: ArrayLike<L>, options: FitOptions = {}): Labelled<L> & this {
    const checked = this.checkFitOptions("partialFit", options);
    this.commit(this.state ? this.withMoreRows(this.state, X, y) : this.begin(X, y, checked));
    return this as Labelled<L> & this;
  }

  /** Drops the boxes that are mostly wrong on these validation rows. Each member is pruned by itself. */
  prune(X: Rows, y: ArrayLike<Label | null>, options: PruneOptions = {}): this {
    const checked = checkOptions("prune", options, pruneValidators);
    const { encoder, classes, scorer } = this.fitted;
    const table = this.read(X);
    const given = readLabels(y, table.rows, classes.at(-1), true);
    const rows = sequence(table.rows).filter((row) => given[row] !== null);
    if (rows.length === 0)
      throw new HyperboxesError("prune was given no labelled row; expected at least one");
    const samples = pickSamples(scorer.prepare(encodeRows(encoder, table)), rows);
    const labels = classNumbers(
      Array.from(rows, (row) => given[row]),
      classes,
    );
    const members = scorer.members.map((boxes) =>
      prune(boxes, { kernel: this.kernel, samples, labels, classCount: classes.length }, checked),
    );
    this.commit({ ...this.fitted, scorer: scorer.withMembers(members), held: undefined });
    return this;
  }

  /** How many rows `partialFit` waits for before it fixes the scaling. */
  protected get warmUpRows(): number {
    return this.options.scale === false ? 0 : WARM_UP_ROWS;
  }

  /** Continues from `scorer`, whose classes and columns are already those of `set`. */
  protected abstract continue(scorer: Core, set: TrainingSet): Steps<Core>;

  /** Changes the scaling where it cannot hold this batch. */
  protected beforeBatch(fitted: Fitted<Core>, table: Table): Fitted<Core> {
    return this.options.scale === false ? fitted : withWidenedScales(fitted, table);
  }

  protected override *learn(
    table: Table,
    y: unknown,
    options: FitOptions,
    willContinue = false,
  ): Steps<Fitted<Core>> {
    return withoutEmptyUnlabelled(yield* super.learn(table, y, options, willContinue));
  }

  private begin(X: Rows, y: ArrayLike<Label | null>, options: FitOptions): Fitted<Core> {
    const fitted = finish(this.learn(this.tableToLearn(X, options), y, options, true), this.kernel);
    const table = this.read(X, fitted.encoder);
    const isFew = !table.upper && canHold(table.rows, table.columns, this.warmUpRows);
    return isFew
      ? {
          ...fitted,
          held: {
            ...withBatch(null, table, y as ArrayLike<Label>),
            fittedRows: table.rows,
            takesNewKeys: holdsRecords(X) && !options.featureNames,
          },
        }
      : fitted;
  }

  private withMoreRows(earlier: Fitted<Core>, X: Rows, y: unknown): Fitted<Core> {
    const known = earlier.held?.takesNewKeys ? withNewKeys(earlier.encoder, X) : earlier.encoder;
    const table = this.read(X, known);
    const given = readLabels(y, table.rows, earlier.classes.at(-1), this.takesUncertainRows);
    if (table.rows === 0) return earlier;
    // This also checks the cells, so that an error names a row of this batch.
    const encoder = extendColumns(known, bothBounds(table), this.chosenScaler);
    encodeRows(encoder, table);
    const held = earlier.held && !table.upper ? withBatch(earlier.held, table, given) : undefined;
    const keepsHolding = held && canHold(held.X.length, table.columns, this.warmUpRows);
    if (held && (isDueForRefit(held) || !keepsHolding || known !== earlier.encoder)) {
      return {
        ...this.refit(held, { ...earlier, encoder }),
        held: keepsHolding ? { ...held, fittedRows: held.X.length } : undefined,
      };
    }
    const classes = Object.freeze(classesOf([...earlier.classes, ...classesOf(given)]));
    const numbers = classNumbers(earlier.classes, classes);
    const members = earlier.scorer.members.map((boxes) =>
      withNewCategories(
        { ...boxes, labels: boxes.labels.map((label) => numbers[label]) },
        encoder.columns,
        earlier.scorer.blankCode,
        earlier.scorer.codeOf,
      ),
    );
    const widened = {
      ...earlier,
      encoder,
      classes,
      held,
      scorer: earlier.scorer.withMembers(members, { numbers, classCount: classes.length }),
    };
    const fitted = this.beforeBatch(widened, table);
    const { columns } = fitted.encoder;
    const set = {
      columns,
      samples: encodeRows(fitted.encoder, table),
      labels: classNumbers(given, classes),
      classes,
      classCount: classes.length,
    };
    return withoutEmptyUnlabelled({
      ...fitted,
      scorer: finish(this.continue(fitted.scorer, set), this.kernel),
    });
  }

  private refit({ X, y }: HeldRows, { encoder, targetName }: Fitted<Core>): Fitted<Core> {
    const names = { featureNames: encoder.names ?? undefined, targetName: targetName ?? undefined };
    const fitted = finish(this.learn(this.tableToLearn(X, names), y, names, true), this.kernel);
    const columns = fitted.encoder.columns.map((column, index) => {
      const before = encoder.columns[index];
      return column.kind === "ignored"
        ? column
        : { ...column, mayBeAbsent: before.kind !== "ignored" && before.mayBeAbsent };
    });
    return { ...fitted, encoder: new Encoder(columns, encoder.names) };
  }
}

/** `null` is a class only while some box has no label. */
function withoutEmptyUnlabelled<Core extends BoxScorer>(fitted: Fitted<Core>): Fitted<Core> {
  const { classes, scorer } = fitted;
  if (classes[0] !== null || classes.length === 1 || scorer.members.some(({ labels }) => labels.includes(0)))
    return fitted;
  const members = scorer.members.map((boxes) => ({
    ...boxes,
    labels: boxes.labels.map((label) => label - 1),
  }));
  const numbers = sequence(classes.length).map((label) => label - 1);
  return {
    ...fitted,
    classes: Object.freeze(classes.slice(1)),
    scorer: scorer.withMembers(members, { numbers, classCount: classes.length - 1 }),
  };
}
