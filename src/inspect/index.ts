export type { SelectedMember, SelectionExplanation } from "../models/selection/explain";
export type { ClassEvidence, ExplainOptions, Explanation, MemberBox, MemberShares } from "./explain/explain";
export type { FeatureEffect } from "./explain/feature-effects";
export type { ComparedExtent, NearBox, Novelty } from "./explain/near-box";
export type { Condition } from "./rules/conditions";
export type { ListedRule, MeasuredOn, RuleList } from "./rules/rule-list";
export type { RuleOptions } from "./rules/rules";
