import { describe, expect, test } from "vitest";
import {
  Agglo2,
  AggloSm,
  Efmnn,
  Fmnn,
  HyperboxBagging,
  IolGfmm,
  Knefmnn,
  OnlineAgglo2,
  OnlineGfmm,
  RandomHyperboxes,
  Rfmnn,
} from "../../src/index";
import { contract, EFMNN, FMNN, GFMM } from "../../src/learning/rules/contraction";
import { BACKENDS, boxesOf } from "../support/backends";
import { asLabel, expectInUnits, goldenCases, readJson, UNIT } from "../support/golden";

const CLASS_OF = {
  "iol-gfmm": IolGfmm,
  "onln-gfmm": OnlineGfmm,
  fmnn: Fmnn,
  efmnn: Efmnn,
  knefmnn: Knefmnn,
  rfmnn: Rfmnn,
  "agglo-2": Agglo2,
  "agglo-sm": AggloSm,
  "onln-agglo-2": OnlineAgglo2,
};

function optionsOf({ theta, gamma, k, sigma, measure, thetaMin, phi, theta1 }) {
  const all = {
    theta,
    gamma,
    k,
    minSimilarity: sigma,
    similarity: measure,
    minTheta: thetaMin,
    thetaDecay: phi,
    firstTheta: theta1,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

function expectModel(model, { test, expected, tolerance }, rule) {
  if (expected.boxes) {
    const [boxes] = boxesOf(model);
    expect(Array.from(boxes.labels, (label) => model.classes[label])).toEqual(
      expected.boxes.class.map(asLabel),
    );
    expectInUnits(boxes.lower, expected.boxes.min, tolerance);
    expectInUnits(boxes.upper, expected.boxes.max, tolerance);
    if (expected.boxes.count) expect([...boxes.counts]).toEqual(expected.boxes.count);
  } else {
    expect(boxesOf(model).map(({ labels }) => labels.length)).toEqual(expected.memberBoxes);
  }
  // The first rows are scanned; later ones go through the index.
  for (let pass = 0; pass < 3; pass++) {
    expect(model.predict(test.X)).toEqual(expected.predict[rule].map(asLabel));
    expectInUnits(model.memberships(test.X).flat(), expected.membership, tolerance);
  }
}

describe.each(BACKENDS)("golden vectors on %s", (backend) => {
  const shared = { scale: false, backend };

  function fitSingle(learner, { params, train }, rule) {
    const tieRule = learner.endsWith("mnn") ? {} : { tieRule: rule };
    const model = new CLASS_OF[learner]({ ...optionsOf(params), ...tieRule, ...shared }).fit(
      train.X,
      train.y,
    );
    expect(model.backend).toBe(backend);
    return model;
  }

  describe.each(Object.keys(CLASS_OF))("%s", (learner) => {
    test.each(goldenCases(learner))("$name", (golden) => {
      for (const rule of Object.keys(golden.expected.predict))
        expectModel(fitSingle(learner, golden, rule), golden, rule);
    });
  });

  test.each(goldenCases("pruning"))("$name", (golden) => {
    const { params, validation } = golden;
    const model = fitSingle(params.learner, golden, params.rule);
    expectModel(
      model.prune(validation.X, validation.y, { threshold: params.t, keepUnused: params.keepUnused }),
      golden,
      params.rule,
    );
  });

  test.each(["random-hyperboxes", "bagging-decision", "bagging-model"].flatMap(goldenCases))(
    "$name",
    (golden) => {
      const { name, params, members, train } = golden;
      const options = {
        ...optionsOf(params),
        learner: params.learner.replace("onln", "online"),
        members,
        ...shared,
      };
      const model = name.startsWith("random")
        ? new RandomHyperboxes({ ...options, preset: "paper" })
        : new HyperboxBagging(
            params.merge ? { ...options, level: "model", merge: optionsOf(params.merge) } : options,
          );
      expectModel(model.fit(train.X, train.y), golden, params.merge ? "manhattan" : "vote");
    },
  );
});

test.each([
  ["onln-gfmm", GFMM],
  ["fmnn", FMNN],
  ["efmnn", EFMNN],
])("every case of %s contraction", (name, contraction) => {
  const rangeOf = (lower, upper) =>
    Float32Array.from(lower.flatMap((bound, axis) => [bound * UNIT, upper[axis] * UNIT]));
  for (const { min, max, x, [name]: expected } of readJson("contraction")) {
    const pair = [0, 1].map((box) => rangeOf(min[box], max[box]));
    contract(contraction, ...pair, rangeOf(x, x));
    const side = (offset) => pair.flatMap((range) => [...range].filter((_, at) => at % 2 === offset));
    expectInUnits(side(0), expected.min, 2);
    expectInUnits(side(1), expected.max, 2);
  }
});
