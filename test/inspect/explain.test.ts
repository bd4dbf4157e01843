import { describe, expect, test } from "vitest";
import { sum } from "../../src/core/arrays";
import { FhDes, HyperboxClassifier, IolGfmm, load, RandomHyperboxes } from "../../src/index";
import { ESTIMATORS } from "../support/estimators";
import { birds } from "./support";

const { X, y } = birds(1, 150);
const ROWS = [...birds(2, 4).X, { length: null, island: null, noise: 3 }, { ...X[0], island: "west" }];
const closeTo = (values) => values.map((value) => expect.closeTo(value, 6));

function softmax(logits) {
  const powers = logits.map(Math.exp);
  return powers.map((power) => power / sum(powers));
}

describe.each(ESTIMATORS.filter(({ Estimator }) => Estimator.prototype.explain))(
  "$name",
  ({ create, kind }) => {
    test("the members' shares add up to the model's own answer, also after load", () => {
      const model = create().fit(X, y);
      const copy = load(model.save());
      for (const row of ROWS) {
        const explanation = model.explain(row);
        const { label, rival, classes, parts, members = parts } = explanation;
        const totals = classes.map((entry, at) =>
          kind === "FhDes"
            ? sum(members.map(({ vote, share }) => (vote === entry.label ? share : 0)))
            : entry.bias + sum(members.map(({ shares }) => shares[at])),
        );
        const isLogit = parts || (kind === "RandomHyperboxes" && model.options.preset !== "paper");
        const [probabilities] = model.predictProba([row]);
        expect(isLogit ? softmax(totals) : totals).toEqual(closeTo(probabilities));
        expect(classes.map(({ probability }) => probability)).toEqual(closeTo(probabilities));
        expect(label).toBe(model.predictOne(row));
        expect(rival).not.toBe(label);
        expect(explanation.text).not.toMatch(/NaN|undefined|\d{9}/);
        expect(copy.explain(row)).toEqual(explanation);
      }
    });
  },
);

describe.each([
  ["the blend", () => new HyperboxClassifier(), (score) => 1 / (1 + Math.exp(-score))],
  ["the default", () => new RandomHyperboxes(), (score) => 1 / (1 + Math.exp(-score))],
  ["the paper preset", () => new RandomHyperboxes({ preset: "paper" }), (score) => score],
  ["a single learner", () => new IolGfmm(), (score) => score],
])("%s", (_, create, probabilityOf) => {
  const model = create().fit(
    X,
    y.map((label) => label === "long"),
  );
  const row = { length: 9, island: "north", noise: 250 };

  test.each([true, false])(
    "explains the class %s by its contributions, and as points of probability",
    (label) => {
      const explanation = model.explain(row, { label });
      const { baseline, values } = model.contributions([row], { label });
      const { features, classes, text } = explanation;
      expect(explanation).toMatchObject({ label, rival: !label, noveltyShare: model.novelty([row])[0] });
      expect(features.map(({ contribution }) => contribution)).toEqual(
        features.map(({ column }) => values[0][column]),
      );
      expect(sum(features.map(({ effect }) => effect))).toBeCloseTo(
        classes[Number(label)].probability - probabilityOf(baseline),
        5,
      );
      expect(features[0].name).toBe("length");
      expect(features[0].effect > 0).toBe(label);
      expect(text).toMatch(label ? /^true .* ahead of false/ : /^false .* behind true/);
    },
  );

  test("refuses a class that it does not have", () => {
    expect(() => model.explain(row, { label: "true" })).toThrow(
      /label is "true"; expected one of the classes/,
    );
  });
});

test("a box reads in the user's units, with the row's distance from it", () => {
  const rows = [1, 1.9, 5, 11].map((length) => ({ length, island: length < 2 ? "Biscoe" : "Dream" }));
  const model = new IolGfmm({ theta: 0.7 }).fit(rows, ["a", "a", "b", "b"]);
  const { boxes, rivalBox, novelty, text } = model.explain({ length: 2.4, island: "Biscoe" });
  expect(text).toContain("length 1 to 1.9 and island in {Biscoe}: a, 2 rows");
  expect(boxes[0].extents[0]).toMatchObject({ value: 2.4, outsideBy: 0.5, gap: expect.closeTo(0.05) });
  expect(rivalBox).toMatchObject({ label: "b", rule: "length 5 to 11 and island in {Dream}" });
  expect(novelty).toEqual({ distance: expect.closeTo(0.05), place: { column: 0, name: "length" } });
});

describe("the default model", () => {
  const model = new RandomHyperboxes().fit(X, y);
  const row = { length: 9, island: "north", noise: 250 };

  test("names the column that decided", () => {
    expect(model.explain(row).features[0]).toMatchObject({ name: "length", value: 9 });
    expect(model.explain({ ...row, length: 2 }).features.at(-1).name).toBe("noise");
  });

  test("novelty grows beyond the grid, and with an unseen category", () => {
    expect(model.explain(X[0]).novelty.distance).toBeLessThan(0.1);
    expect(model.explain({ ...row, length: 100 }).novelty.distance).toBeGreaterThan(5);
    expect(model.explain({ ...row, island: "west" }).novelty).toMatchObject({ place: { name: "island" } });
  });

  test("an informative gap is called missing, not given a value", () => {
    const gappy = X.map((bird, at) => ({ length: y[at] === "long" ? null : bird.length }));
    const { boxes } = new RandomHyperboxes().fit(gappy, y).explain({ length: null });
    expect(boxes[0]).toMatchObject({ label: "long", rule: "length missing" });
  });

  test("takes maxBoxes, and refuses bad input", () => {
    expect(model.explain(row, { maxBoxes: 7 }).boxes).toHaveLength(7);
    expect(() => model.explain(row, { boxes: 1 })).toThrow(/unknown option "boxes"/);
    expect(() => model.explain({ ...row, length: "nine" })).toThrow(/column "length" is "nine"/);
    expect(() => new RandomHyperboxes().explain(row)).toThrow(/not fitted/);
  });
});

test("one class has no rival, and boxes without a label are named so", () => {
  expect(new RandomHyperboxes().fit([[1], [2]], ["a", "a"]).explain([1])).toMatchObject({ rival: null });
  expect(new IolGfmm().fit([[0], [9]], ["a", null]).explain([9]).text).toMatch(/^\(no label\)/);
});

test("FhDes lists exactly the selected members", () => {
  const model = new FhDes({ source: "correct" }).fit(X, y);
  const [{ selected }] = model.select([X[0]]);
  const { members, text } = model.explain(X[0]);
  expect(new Set(members.map(({ member }) => member))).toEqual(
    new Set([...selected.keys()].filter((member) => selected[member])),
  );
  expect(text).toContain(`nearest box of its hits: ${members[0].box.rule}`);
});
