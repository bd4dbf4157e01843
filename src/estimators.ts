import { HyperboxBagging } from "./ensemble/hyperbox-bagging";
import { RandomHyperboxes } from "./ensemble/random-hyperboxes";
import * as learners from "./learners/estimators";
import { DynamicSelection } from "./selection/dynamic-selection";
import { FhDes } from "./selection/fh-des";

/** Every estimator, by the `kind` under which it is saved. */
export const ESTIMATORS = { DynamicSelection, FhDes, HyperboxBagging, ...learners, RandomHyperboxes };
