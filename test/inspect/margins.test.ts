import { expect, test } from "vitest";
import { waveform } from "../../bench/support/generated";
import { load, RandomHyperboxes } from "../../src/index";

const train = waveform(400, 1);
const fresh = waveform(300, 2);
const model = new RandomHyperboxes({ preset: "paper", estimators: 16 }).fit(train.X, train.y);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

function votesOn(X) {
  return model.members.map(({ rows, features }) =>
    new RandomHyperboxes({ preset: "paper", members: [{ rows, features }] }).fit(train.X, train.y).predict(X),
  );
}

function marginOf(votes, label) {
  const shares = [0, 1, 2].map((other) => votes.filter((vote) => vote === other).length / votes.length);
  const others = shares.map((share, other) => (other === label ? -1 : share));
  return { margin: shares[label] - Math.max(...others), rival: others.indexOf(Math.max(...others)) };
}

function pearson(a, b) {
  const covariance = (u, v) => mean(u.map((value, at) => value * v[at])) - mean(u) * mean(v);
  return covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b));
}

test("margins, strength, correlation and bound follow their definitions", () => {
  const votes = votesOn(fresh.X);
  const rows = fresh.y.map((label, row) =>
    marginOf(
      votes.map((ofMember) => ofMember[row]),
      label,
    ),
  );
  const raw = votes.map((ofMember) =>
    ofMember.map((vote, row) => (vote === fresh.y[row]) - (vote === rows[row].rival)),
  );
  const correlation = mean(raw.flatMap((a, at) => raw.slice(0, at).map((b) => pearson(a, b))));
  const strength = mean(rows.map(({ margin }) => margin));
  expect(model.margins(fresh.X, fresh.y)).toEqual({
    outOfBag: false,
    margins: rows.map(({ margin }) => expect.closeTo(margin, 9)),
    strength: expect.closeTo(strength, 9),
    correlation: expect.closeTo(correlation, 9),
    errorBound: expect.closeTo(correlation * (1 / strength ** 2 - 1), 9),
  });
});

test("training rows are voted on out of bag, also after load", () => {
  const votes = votesOn(train.X);
  const { members } = model;
  const expected = train.y.map((label, row) => {
    const unseen = votes.filter((_, member) => !members[member].rows.includes(row));
    return expect.closeTo(
      marginOf(
        unseen.map((ofMember) => ofMember[row]),
        label,
      ).margin,
      9,
    );
  });
  const report = load(model.save()).margins(train.X, train.y);
  expect(report).toMatchObject({ outOfBag: true, margins: expected });
  expect(model.margins(train.X, train.y, { outOfBag: false }).strength).toBeGreaterThan(
    report.strength + 0.1,
  );
  expect(() => model.margins(fresh.X, fresh.y, { outOfBag: true })).toThrow(
    "outOfBag needs the training rows",
  );
});

test("the default model's out-of-bag strength is that of new rows", () => {
  const weighted = load(new RandomHyperboxes().fit(train.X, train.y).save());
  const [outOfBag, heldOut] = [train, fresh].map(({ X, y }) => weighted.margins(X, y));
  expect(Math.abs(outOfBag.strength - heldOut.strength)).toBeLessThan(0.08);
  expect(heldOut.errorBound).toBeGreaterThan(1 - weighted.score(fresh.X, fresh.y));
});

test("there is no bound without positive strength", () => {
  const report = model.margins(
    fresh.X,
    fresh.y.map((label) => (label + 1) % 3),
  );
  expect(report.strength).toBeLessThan(0);
  expect(report.errorBound).toBeNull();
});
