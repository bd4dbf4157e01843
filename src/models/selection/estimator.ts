import { type Label, readLabels } from "../../data/labels";
import type { Rows } from "../../data/table";
import { Estimator } from "../../estimator/estimator";
import type { SelectionOptions } from "./algorithm";
import type { PoolAnswers } from "./fitted/outside-pool";
import type { Selector } from "./fitted/selector";

/** Why a row got its answer. The lists have one entry for each member of the pool. */
export interface Selection {
  /** The answer. */
  readonly label: Label;
  /** Null for a label that is not one of the model's classes, which counts as an abstention. */
  readonly votes: (Label | null)[];
  /** How far each member is trusted near this row. Higher is better. */
  readonly competence: number[];
  /** Whether each member takes part in the vote. */
  readonly selected: boolean[];
  /** The answer is the class with the most weight behind it; the first such class if several tie. */
  readonly weights: number[];
}

/** A model that answers each row with the members of a pool that are competent there. */
export class SelectionEstimator<Options extends SelectionOptions, Core extends Selector> extends Estimator<
  Options,
  Core,
  PoolAnswers
> {
  /** How many members the pool has. */
  get poolSize(): number {
    return this.fitted.scorer.setting.pool.size;
  }

  /** For each row, every member's vote, competence and weight. */
  select(X: Rows, answers?: PoolAnswers): Selection[] {
    const { scorer, classes } = this.fitted;
    const size = this.poolSize;
    const selections: Selection[] = [];
    this.forEachBlock(X, answers, (block) => {
      const { competence, weights } = scorer.weighMembers(this.kernel, block);
      for (const [row, label] of scorer.classify(this.kernel, block).entries()) {
        const own = (values: Float32Array | Int32Array) =>
          Array.from(values.subarray(row * size, (row + 1) * size));
        const votes = own(block.votes).map((vote) => classes[vote] ?? null);
        const selected = own(weights).map((weight) => weight > 0);
        selections.push({
          label: classes[label],
          votes,
          competence: own(competence),
          selected,
          weights: own(weights),
        });
      }
    });
    return selections;
  }

  /** The Oracle, which no selection can beat: the true label if any member gives it, else member 0's. */
  oracle(X: Rows, y: ArrayLike<Label>, answers?: PoolAnswers): (Label | null)[] {
    const { classes } = this.fitted;
    const size = this.poolSize;
    const truth = readLabels(y, this.read(X).rows, classes[0]);
    const labels: (Label | null)[] = [];
    this.forEachBlock(X, answers, ({ rows, votes }, start) => {
      for (let row = 0; row < rows; row++) {
        const own = votes.subarray(row * size, (row + 1) * size);
        labels.push(
          own.some((vote) => classes[vote] === truth[start + row])
            ? truth[start + row]
            : (classes[own[0]] ?? null),
        );
      }
    });
    return labels;
  }
}
