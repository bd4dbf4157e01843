import { describe, expect, test } from "vitest";
import { IolGfmm, RandomHyperboxes } from "../src/index";
import { BACKENDS, boxesOf } from "./support/backends";
import { expectInUnits, goldenCases } from "./support/golden";

describe.each(BACKENDS)("golden vectors on %s", (backend) => {
  test.each(goldenCases("iol-gfmm"))("$name", ({ params, train, test, expected, tolerance }) => {
    const model = new IolGfmm({ ...params, scale: false, backend }).fit(train.X, train.y);
    expect(model.backend).toBe(backend);
    const [boxes] = boxesOf(model);
    expectInUnits(boxes.lower, expected.boxes.min, tolerance);
    expectInUnits(boxes.upper, expected.boxes.max, tolerance);
    expect([...boxes.labels]).toEqual(expected.boxes.class);
    expect([...boxes.counts]).toEqual(expected.boxes.count);
    // The first rows are scanned; later ones go through the index.
    for (let pass = 0; pass < 3; pass++) {
      expect(model.predict(test.X)).toEqual(expected.predict.count);
      expectInUnits(model.memberships(test.X).flat(), expected.membership, tolerance);
    }
  });

  test.each(goldenCases("random-hyperboxes"))(
    "$name",
    ({ params, members, train, test, expected, tolerance }) => {
      const { theta, gamma } = params;
      const model = new RandomHyperboxes({ preset: "paper", theta, gamma, members, scale: false, backend });
      model.fit(train.X, train.y);
      expect(model.backend).toBe(backend);
      expect(model.members).toMatchObject(
        members.map((plan, at) => ({ ...plan, boxCount: expected.memberBoxes[at] })),
      );
      expect(model.predict(test.X)).toEqual(expected.predict.vote);
      expectInUnits(model.memberships(test.X).flat(), expected.membership, tolerance);
    },
  );
});
