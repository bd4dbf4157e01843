import { sequence } from "../../core/arrays";
import { HyperboxesError } from "../../core/errors";
import { numberIn, oneOf, positiveUpTo, type Validators } from "../../core/options";
import { type Label, readLabels } from "../../data/labels";
import type { Row, Rows } from "../../data/table";
import type { FitOptions } from "../../estimator/estimator";
import type { Scorer } from "../../fitted/scorer";
import type { Cover } from "../../kernel/contract/selection";
import { selectionTrainerOf } from "../../kernel/learn";
import { finish, type Steps } from "../../workers/steps";
import { SelectionEstimator, type SelectionOptions, selectionValidators } from "./estimator";
import { explainSelection, type SelectionExplanation } from "./explain";
import { CoverSelector } from "./fitted/cover-selector";
import type { PoolAnswers } from "./fitted/outside-pool";
import type { Setting } from "./fitted/selector";
import { type DselRows, scanDsel } from "./scan-dsel";

export interface FhDesOptions extends SelectionOptions {
  /** Boxes stay narrower than this on every axis. Default 0.27. */
  readonly theta?: number;
  /** A member is selected if its competence is at least this share of the highest. Default 0.99. */
  readonly mu?: number;
  /** The rows that a member's boxes cover. Default `"misclassified"`. */
  readonly source?: "misclassified" | "correct";
  /** Membership by Euclidean (`"smooth"`, the default) or Chebyshev distance. */
  readonly membership?: "smooth" | "gabrys";
}

const validators: Validators<FhDesOptions> = {
  theta: positiveUpTo(1),
  mu: numberIn(0, 1),
  source: oneOf("misclassified", "correct"),
  membership: oneOf("smooth", "gabrys"),
  ...selectionValidators,
};

/** Dynamic ensemble selection with hyperboxes (Davtalab, Cruz and Sabourin, 2022). */
export class FhDes extends SelectionEstimator<FhDesOptions, CoverSelector> {
  constructor(options: FhDesOptions = {}) {
    super("FhDes", options, validators);
  }

  /** Why a row gets its answer: the selected members, and the nearest box of each. */
  explain(row: Row, answers?: PoolAnswers): SelectionExplanation {
    return explainSelection(this.fitted, this.read([row]), this.select([row], answers)[0]);
  }

  /** Learns from further DSEL rows. The pool and the scaling stay as the first call left them. */
  partialFit(X: Rows, y: ArrayLike<Label>, options: FitOptions & PoolAnswers = {}): this {
    if (!this.state && !this.options.pool) {
      throw new HyperboxesError(
        "FhDes: partialFit does not train the built-in pool; call fit(X, y) first, or give a pool",
      );
    }
    if (!this.state) return this.fit(X, y, options);
    const { encoder, classes, scorer } = this.state;
    const table = this.read(X);
    const source = { table, start: 0, end: table.rows, given: this.checkFitOptions("partialFit", options) };
    const dsel = {
      source,
      samples: encoder.encode(table),
      y: readLabels(y, table.rows, classes[0]),
      rows: sequence(table.rows),
    };
    const extended = finish(this.learnDsel(scorer.setting, dsel, scorer.cover));
    this.commit({ ...this.state, classes: extended.classes, scorer: extended });
    return this;
  }

  protected owns(scorer: Scorer): boolean {
    return scorer instanceof CoverSelector && this.ownsPool(scorer);
  }

  protected learnDsel(given: Setting, dsel: DselRows, earlier?: Cover): Steps<CoverSelector> {
    const { theta = 0.27, mu = 0.99, source, membership } = this.options;
    const rule = { mu, coversHits: source === "correct", isSmooth: membership !== "gabrys" };
    const none = new Float32Array();
    const empty = {
      axes: given.space.features.length,
      starts: new Int32Array(given.pool.size + 1),
      lower: none,
      upper: none,
    };
    return scanDsel(this.kernel, given, dsel, false, (setting) => {
      let cover: Cover = earlier ?? empty;
      return {
        add: (block, labels) => {
          cover = selectionTrainerOf(this.kernel).coverRows(
            cover,
            { points: block, votes: block.votes },
            labels,
            rule.coversHits,
            theta,
          );
        },
        finish: () => new CoverSelector(setting, cover, rule),
      };
    });
  }
}
