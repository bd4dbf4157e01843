import { BoxEstimator } from "../../estimator/box-estimator";
import type { BoxOptions } from "../../estimator/options";
import type {
  FirstPassSettings,
  MergeSettings,
  NeighbourSettings,
  PassSettings,
  TieSettings,
} from "../../learning/rules/catalog";
import { singleKind } from "./algorithm";
import type { NearestBox } from "./fitted/nearest-box";

/** The options of `IolGfmm`. */
export type IolGfmmOptions = BoxOptions & TieSettings;

/** IOL-GFMM: a box grows only where it meets no other class, and never shrinks. */
export class IolGfmm extends BoxEstimator<IolGfmmOptions, NearestBox> {
  constructor(options: IolGfmmOptions = {}) {
    super(singleKind("IolGfmm", "iol-gfmm"), options);
  }
}

/** The options of `OnlineGfmm`. */
export type OnlineGfmmOptions = BoxOptions & TieSettings & PassSettings;

/** Onln-GFMM: a box grows, and is then contracted away from other classes. */
export class OnlineGfmm extends BoxEstimator<OnlineGfmmOptions, NearestBox> {
  constructor(options: OnlineGfmmOptions = {}) {
    super(singleKind("OnlineGfmm", "online-gfmm"), options);
  }
}

/** The options of `Fmnn`. */
export type FmnnOptions = BoxOptions;

/** Simpson's fuzzy min-max network. θ limits the mean width of a box. */
export class Fmnn extends BoxEstimator<FmnnOptions, NearestBox> {
  constructor(options: FmnnOptions = {}) {
    super(singleKind("Fmnn", "fmnn"), options);
  }
}

/** The options of `Efmnn`. */
export type EfmnnOptions = BoxOptions;

/** The enhanced network: θ limits every axis, and contraction has nine cases. */
export class Efmnn extends BoxEstimator<EfmnnOptions, NearestBox> {
  constructor(options: EfmnnOptions = {}) {
    super(singleKind("Efmnn", "efmnn"), options);
  }
}

/** The options of `Knefmnn`. */
export type KnefmnnOptions = BoxOptions & NeighbourSettings;

/** As `Efmnn`, but it tries the `k` nearest boxes before it makes a new one. */
export class Knefmnn extends BoxEstimator<KnefmnnOptions, NearestBox> {
  constructor(options: KnefmnnOptions = {}) {
    super(singleKind("Knefmnn", "knefmnn"), options);
  }
}

/** The options of `Rfmnn`. */
export type RfmnnOptions = BoxOptions;

/** The refined network: a new box splits the boxes of other classes that it falls in. */
export class Rfmnn extends BoxEstimator<RfmnnOptions, NearestBox> {
  constructor(options: RfmnnOptions = {}) {
    super(singleKind("Rfmnn", "rfmnn"), options);
  }
}

/** The options of `Agglo2`. */
export type Agglo2Options = BoxOptions & TieSettings & MergeSettings;

/** AGGLO-2: each box in turn merges with its most similar partner. */
export class Agglo2 extends BoxEstimator<Agglo2Options, NearestBox> {
  constructor(options: Agglo2Options = {}) {
    super(singleKind("Agglo2", "agglo-2"), options);
  }
}

/** The options of `AggloSm`. */
export type AggloSmOptions = BoxOptions & TieSettings & MergeSettings;

/** AGGLO-SM: the most similar pair of all merges first. */
export class AggloSm extends BoxEstimator<AggloSmOptions, NearestBox> {
  constructor(options: AggloSmOptions = {}) {
    super(singleKind("AggloSm", "agglo-sm"), options);
  }
}

/** The options of `OnlineAgglo2`. */
export type OnlineAgglo2Options = BoxOptions & TieSettings & MergeSettings & FirstPassSettings;

/** One pass of Onln-GFMM with small boxes, which AGGLO-2 then merges. */
export class OnlineAgglo2 extends BoxEstimator<OnlineAgglo2Options, NearestBox> {
  constructor(options: OnlineAgglo2Options = {}) {
    super(singleKind("OnlineAgglo2", "online-agglo-2"), options);
  }
}
