import { rowsByClass } from "../data/labels";
import { featureColumns, type TrainingSet } from "../data/training-set";
import { axesFor } from "../learners/axes";
import { learnIol } from "../learners/iol-rule";
import { PAPER_THETA } from "../learners/options";
import { Estimator } from "../model/estimator";
import { PlainVote } from "../model/scorers";
import { Random } from "../random";
import { checkCombination, checkMemberPlans, ensembleRules, type RandomHyperboxesOptions } from "./options";
import { classQuotas, drawFeatures, drawRows, paperMaxFeatures } from "./sampling";

export interface MemberSummary {
  /** The columns that the member reads. */
  readonly features: number[];
  /** Its training rows, in order. A model file does not hold drawn rows, so after `load` they are null. */
  readonly rows: number[] | null;
  readonly boxCount: number;
}

type Draw = (member: number) => { rows: Int32Array; features: Int32Array };

function paperDraw(set: TrainingSet, options: RandomHyperboxesOptions): Draw {
  const { members, sampleRate = 0.5, sampling, seed = 0 } = options;
  if (members) {
    checkMemberPlans(members, set.samples.rows, set.columns.length);
    return (member) => ({
      rows: Int32Array.from(members[member].rows),
      features: Int32Array.from(members[member].features),
    });
  }
  const groups = rowsByClass(set.labels, set.classCount);
  const quotas = classQuotas(groups, sampleRate, sampling === "balanced");
  const pool = featureColumns(set.columns);
  const { maxFeatures = paperMaxFeatures(pool.length) } = options;
  return (member) => {
    const random = new Random(seed, member);
    return { features: drawFeatures(random, pool, maxFeatures), rows: drawRows(random, groups, quotas) };
  };
}

/** An ensemble of IOL-GFMM learners on random rows and features (Khuat and Gabrys). */
export class RandomHyperboxes extends Estimator<RandomHyperboxesOptions, PlainVote> {
  private draw: Draw | null = null;

  constructor(options: RandomHyperboxesOptions = {}) {
    super("RandomHyperboxes", options, ensembleRules);
    checkCombination(this.options);
  }

  get members(): MemberSummary[] {
    return this.fitted.scorer.members.map((boxes, member) => {
      const rows = this.draw?.(member).rows ?? this.options.members?.[member].rows;
      return {
        features: [...boxes.features],
        rows: rows ? Array.from(rows) : null,
        boxCount: boxes.labels.length,
      };
    });
  }

  protected train(set: TrainingSet): PlainVote {
    const { estimators = this.options.members?.length ?? 100, theta = PAPER_THETA, gamma = 1 } = this.options;
    const draw = paperDraw(set, this.options);
    const members = Array.from({ length: estimators }, (_, member) => {
      const { rows, features } = draw(member);
      return learnIol(this.kernel, set, axesFor(set, features, rows, gamma), rows, theta);
    });
    this.draw = draw;
    return new PlainVote(members, set.classCount);
  }
}
