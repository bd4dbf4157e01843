// Checked by the compiler alone. Each @ts-expect-error fails the check if its line compiles.

import { tableFromArrays } from "apache-arrow";
import {
  crossValidate,
  DynamicSelection,
  gridSearch,
  HyperboxClassifier,
  IolGfmm,
  type Label,
  load,
  type Model,
  RandomHyperboxes,
} from "hyperboxes";
import { expectTypeOf } from "vitest";
import { load as loadPredictor } from "../../src/predict";

interface Customer {
  id: bigint;
  age: number;
  plan: string;
  since: Date;
  churn: "yes" | "no";
}
declare const customers: Customer[];
declare const name: string;

const model = new HyperboxClassifier().fit(customers, "churn");
expectTypeOf(model.predictOne({ age: 30, plan: "gold", since: null })).toEqualTypeOf<"yes" | "no">();
expectTypeOf(model.predict(customers)).toEqualTypeOf<("yes" | "no")[]>();
expectTypeOf(model.classes[0]).toEqualTypeOf<"yes" | "no">();
expectTypeOf(model).toExtend<HyperboxClassifier>();
model.predictOne([1n, 30, "gold", new Date()]);
model.predictProba({ age: [30], plan: ["gold"] });
// @ts-expect-error: a misspelt key
model.predictOne({ agee: 30, plan: "gold" });
// @ts-expect-error: a misspelt key
model.predict([{ agee: 30, plan: "gold" }]);
// @ts-expect-error: a misspelt key
model.predictProba([{ agee: 30, plan: "gold" }]);
// @ts-expect-error: a cell of another type
model.predictOne({ age: true });
// @ts-expect-error: a misspelt target
new HyperboxClassifier().fit(customers, "chrun");

expectTypeOf(new IolGfmm().fit(customers, name).predictOne({ age: 1 })).toEqualTypeOf<Label>();
expectTypeOf(new IolGfmm().partialFit(customers, "id").predictOne({ age: 1 })).toEqualTypeOf<bigint>();
expectTypeOf((await new RandomHyperboxes().fitAsync(customers, "churn")).classes[0]).toEqualTypeOf<
  "yes" | "no"
>();
expectTypeOf(new IolGfmm().fit([[1], [2]], [true, false]).predictOne({ any: 1 })).toEqualTypeOf<boolean>();
expectTypeOf(new IolGfmm().fit([[1]], new Int32Array(1)).predictOne([1])).toEqualTypeOf<number>();
expectTypeOf(
  new IolGfmm().fit([[1, 2]], "b", { featureNames: ["a", "b"] }).predictOne([1, 0]),
).toEqualTypeOf<Label>();
expectTypeOf(
  new IolGfmm().fit(tableFromArrays({ a: [1], b: ["x"] }), "b").predictOne({ a: 1 }),
).toEqualTypeOf<Label>();
expectTypeOf(new IolGfmm().fit(JSON.parse("[]"), "b").predictOne({ a: 1 })).toEqualTypeOf<Label>();

const fromColumns = new IolGfmm().fit(
  { age: new Float64Array(1), churn: { codes: [0], values: [true, false] } },
  "churn",
);
expectTypeOf(fromColumns.predictOne({ age: 1 })).toEqualTypeOf<boolean>();
// @ts-expect-error: a misspelt key
fromColumns.predictOne({ agee: 1 });

const bytes = model.save();
new Blob([bytes]);
const opened = load<Customer, "yes" | "no">(bytes);
expectTypeOf(opened.predictOne({ age: 1 })).toEqualTypeOf<"yes" | "no">();
expectTypeOf(opened.explain({ age: 1 }).text).toEqualTypeOf<string>();
expectTypeOf(opened.contributions(customers).values).toEqualTypeOf<number[][]>();
expectTypeOf(opened.partialFit(customers, "churn").predictOne({ age: 1 })).toEqualTypeOf<"yes" | "no">();
// @ts-expect-error: a misspelt key
opened.predictOne({ agee: 1 });

const untyped = load(bytes);
expectTypeOf(untyped).toExtend<Model>();
expectTypeOf(untyped.partialFit([[1]], ["a"]).explain([1]).text).toEqualTypeOf<string>();
if (untyped instanceof DynamicSelection) expectTypeOf(untyped.poolSize).toEqualTypeOf<number>();

const predictor = loadPredictor<Customer, "yes" | "no">(bytes);
expectTypeOf(predictor.predictOne({ age: 1 })).toEqualTypeOf<"yes" | "no">();
// @ts-expect-error: a misspelt key
predictor.predictOne({ agee: 1 });

declare const members: { age: number; churned: 0 | 1 }[];
expectTypeOf(crossValidate(new IolGfmm(), members, "churned").classes[0]).toEqualTypeOf<0 | 1>();
expectTypeOf(crossValidate(new IolGfmm(), [[1]], [true, false, null]).classes[0]).toEqualTypeOf<boolean>();
expectTypeOf(gridSearch(new IolGfmm(), members, "churned", {}).model.predict(members)[0]).toExtend<0 | 1>();
