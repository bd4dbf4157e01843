export type { Condition } from "./conditions";
export type { ClassEvidence, ExplainOptions, Explanation, MemberBox, MemberShares } from "./explain";
export type { FeatureEffect } from "./feature-effects";
export type { ComparedExtent, NearBox, Novelty } from "./near-box";
export type { ListedRule, MeasuredOn, RuleList } from "./rule-list";
export type { RuleOptions } from "./rules";
export type { SelectedMember, SelectionExplanation } from "./selection";
