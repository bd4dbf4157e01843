import type { BoxOptions } from "../../estimator/options";
import type {
  FirstPassSettings,
  MergeSettings,
  NeighbourSettings,
  PassSettings,
  TieSettings,
} from "../../learning/rules/catalog";
import { SingleLearner } from "./algorithm";

export type IolGfmmOptions = BoxOptions & TieSettings;

/** IOL-GFMM: a box grows only where it meets no other class, and never shrinks. */
export class IolGfmm extends SingleLearner<IolGfmmOptions> {
  constructor(options: IolGfmmOptions = {}) {
    super("IolGfmm", "iol-gfmm", options);
  }
}

export type OnlineGfmmOptions = BoxOptions & TieSettings & PassSettings;

/** Onln-GFMM: a box grows, and is then contracted away from other classes. */
export class OnlineGfmm extends SingleLearner<OnlineGfmmOptions> {
  constructor(options: OnlineGfmmOptions = {}) {
    super("OnlineGfmm", "online-gfmm", options);
  }
}

export type FmnnOptions = BoxOptions;

/** Simpson's fuzzy min-max network. θ limits the mean width of a box. */
export class Fmnn extends SingleLearner<FmnnOptions> {
  constructor(options: FmnnOptions = {}) {
    super("Fmnn", "fmnn", options);
  }
}

export type EfmnnOptions = BoxOptions;

/** The enhanced network: θ limits every axis, and contraction has nine cases. */
export class Efmnn extends SingleLearner<EfmnnOptions> {
  constructor(options: EfmnnOptions = {}) {
    super("Efmnn", "efmnn", options);
  }
}

export type KnefmnnOptions = BoxOptions & NeighbourSettings;

/** As `Efmnn`, but it tries the `k` nearest boxes before it makes a new one. */
export class Knefmnn extends SingleLearner<KnefmnnOptions> {
  constructor(options: KnefmnnOptions = {}) {
    super("Knefmnn", "knefmnn", options);
  }
}

export type RfmnnOptions = BoxOptions;

/** The refined network: a new box splits the boxes of other classes that it falls in. */
export class Rfmnn extends SingleLearner<RfmnnOptions> {
  constructor(options: RfmnnOptions = {}) {
    super("Rfmnn", "rfmnn", options);
  }
}

export type Agglo2Options = BoxOptions & TieSettings & MergeSettings;

/** AGGLO-2: each box in turn merges with its most similar partner. */
export class Agglo2 extends SingleLearner<Agglo2Options> {
  constructor(options: Agglo2Options = {}) {
    super("Agglo2", "agglo-2", options);
  }
}

export type AggloSmOptions = BoxOptions & TieSettings & MergeSettings;

/** AGGLO-SM: the most similar pair of all merges first. */
export class AggloSm extends SingleLearner<AggloSmOptions> {
  constructor(options: AggloSmOptions = {}) {
    super("AggloSm", "agglo-sm", options);
  }
}

export type OnlineAgglo2Options = BoxOptions & TieSettings & MergeSettings & FirstPassSettings;

/** One pass of Onln-GFMM with small boxes, which AGGLO-2 then merges. */
export class OnlineAgglo2 extends SingleLearner<OnlineAgglo2Options> {
  constructor(options: OnlineAgglo2Options = {}) {
    super("OnlineAgglo2", "online-agglo-2", options);
  }
}
