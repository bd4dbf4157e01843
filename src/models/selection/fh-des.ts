import { sequence } from "../../core/arrays";
import { HyperboxesError } from "../../core/errors";
import { numberIn, oneOf, positiveUpTo, type Validators } from "../../core/options";
import type { Labels } from "../../data/inputs";
import type { Label } from "../../data/labels";
import type { Row, Rows } from "../../data/table";
import { labelList } from "../../data/target";
import type { Algorithm } from "../../estimator/algorithm";
import type { FitOptions } from "../../estimator/options";
import { wholeSource } from "../../fitted/scorer";
import {
  type ContributionOptions,
  type Contributions,
  contributionsOf,
} from "../../inspect/explain/contributions";
import { withCurrentNovelty } from "../../inspect/novelty/update-novelty";
import type { Cover } from "../../kernel/contract/prediction";
import type { TrainingKernel } from "../../kernel/contract/training";
import { finish, type Steps } from "../../workers/steps";
import { type PoolMaker, type SelectionOptions, selectionAlgorithm, selectionValidators } from "./algorithm";
import { attributeSelection } from "./contributions";
import { SelectionEstimator } from "./estimator";
import { explainSelection, type SelectionExplanation } from "./explain";
import { CoverSelector } from "./fitted/cover-selector";
import { readCoverSelector, writeCoverSelector } from "./fitted/format";
import type { PoolAnswers } from "./fitted/outside-pool";
import type { Setting } from "./fitted/selector";
import { type DselRows, scanDsel } from "./scan-dsel";

/** The options of `FhDes`. */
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

function learnCover(
  options: FhDesOptions,
  kernel: TrainingKernel,
  given: Setting,
  dsel: DselRows,
  earlier?: Cover,
): Steps<CoverSelector> {
  const { theta = 0.27, mu = 0.99, source, membership } = options;
  const rule = { mu, coversHits: source === "correct", isSmooth: membership !== "gabrys" };
  const [axes, starts, none] = [
    given.space.features.length,
    new Int32Array(given.pool.size + 1),
    new Float32Array(),
  ];
  return scanDsel(kernel, given, dsel, false, (setting) => {
    let cover: Cover = earlier ?? { axes, starts, lower: none, upper: none };
    return {
      add(points, labels) {
        cover = kernel.selection.coverRows(
          cover,
          { points, votes: points.votes },
          labels,
          rule.coversHits,
          theta,
        );
      },
      finish: () => new CoverSelector(setting, cover, rule),
    };
  });
}

export function fhDesAlgorithm(options: FhDesOptions, poolOf?: PoolMaker): Algorithm<CoverSelector> {
  return selectionAlgorithm("FhDes", options, {
    learnDsel: (...given) => learnCover(options, ...given),
    read: readCoverSelector,
    write: writeCoverSelector,
    poolOf,
  });
}

/** Dynamic ensemble selection with hyperboxes (Davtalab, Cruz and Sabourin, 2022). */
export class FhDes extends SelectionEstimator<FhDesOptions, CoverSelector> {
  constructor(options: FhDesOptions = {}) {
    super({ name: "FhDes", validators, algorithmOf: fhDesAlgorithm }, options);
  }

  /** Why a row gets its answer: the selected members, and the nearest box of each. */
  explain(row: Row, answers?: PoolAnswers): SelectionExplanation {
    return explainSelection(this.kernel, this.fitted, this.read([row]), this.select([row], answers)[0]);
  }

  /** Reason codes in bulk: what each column of X adds to each row's probability of one class. */
  contributions(X: Rows, options: ContributionOptions = {}): Contributions {
    const table = this.read(X);
    return contributionsOf(attributeSelection(table), this.kernel, this.fitted, table, options);
  }

  /** Learns where the members are competent from further rows. The pool and the scaling stay as the first call left them. */
  partialFit(X: Rows, y: Labels<Label> | string, options: FitOptions & PoolAnswers = {}): this {
    if (!this.state && !this.options.pool) {
      throw new HyperboxesError(
        "FhDes: partialFit does not train the built-in pool; call fit(X, y) first, or give a pool",
        { code: "not-fitted" },
      );
    }
    if (!this.state) return this.fit<Label, Rows, typeof y>(X, y, options);
    const { encoder, classes, scorer } = this.state;
    const table = this.read(X);
    const dsel = {
      source: wholeSource(table, this.checkFitOptions("partialFit", options, this.algorithm.fitValidators)),
      y: this.algorithm.readLabels(this.kind, table, labelList(X, y, encoder.names), classes[0]),
      samples: encoder.encode(table),
      rows: sequence(table.rows),
    };
    const extended = finish(
      learnCover(this.options, this.trainer.kernel, scorer.setting, dsel, scorer.cover),
    );
    const fitted = this.algorithm.withTrainedClasses({ ...this.state, scorer: extended });
    this.commit(withCurrentNovelty(this.kernel, this.state, fitted, X));
    return this;
  }
}
