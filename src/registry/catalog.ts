import { RandomHyperboxes } from "../models/random-hyperboxes/estimator";
import { DynamicSelection } from "../models/selection/dynamic-selection";
import { FhDes } from "../models/selection/fh-des";
import * as learners from "../models/single/estimators";
import { HyperboxBagging } from "../models/voting/hyperbox-bagging";

/** Every estimator, by the `kind` under which it is saved. */
export const ESTIMATORS = { DynamicSelection, FhDes, HyperboxBagging, ...learners, RandomHyperboxes };
