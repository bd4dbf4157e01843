import CRC32 from "crc-32";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random";
import { HyperboxesError, load, RandomHyperboxes } from "../../src/index";
import { ESTIMATORS } from "../support/estimators";
import { randomTable } from "../support/tables";

const table = randomTable(1, { rows: 90, columns: 3 });
const X = table.X.map(([a, b, c], row) => [a, row % 9 ? b : null, c > 0.7 ? "high" : "low"]);
const model = new RandomHyperboxes({ preset: "paper", estimators: 3 }).fit(X, table.y);
const bytes = model.save();

function edited(original, edit) {
  const copy = original.slice();
  edit(copy, new DataView(copy.buffer));
  return copy;
}

test("load takes an ArrayBuffer, or a view at any offset, and keeps no reference to it", () => {
  const padded = Buffer.concat([Buffer.of(1), bytes]);
  const copies = [load(bytes.slice().buffer), load(padded.subarray(1))];
  padded.fill(0);
  for (const copy of copies) expect(copy.predictProba(X)).toEqual(model.predictProba(X));
});

test("a file cut short anywhere is called truncated", () => {
  for (let length = 0; length < bytes.length; length += length < 40 ? 1 : 97) {
    expect(() => load(bytes.subarray(0, length))).toThrow(
      `The model file is truncated: it has ${length} byte`,
    );
  }
});

test("a foreign file is named as such", () => {
  expect(() => load(new TextEncoder().encode("a,b,class\n"))).toThrow(
    "not a hyperboxes model file: it starts with 61 2c 62 2c",
  );
});

test("a newer format asks for an upgrade", () => {
  const newer = edited(bytes, (_, view) => view.setUint32(4, 99, true));
  expect(() => load(newer)).toThrow(/newer than this release: it has format version 99.*Upgrade/);
});

test("any flipped bit is noticed", () => {
  for (let at = 0; at < bytes.length; at++) {
    const flipped = edited(bytes, (copy) => copy.fill(copy[at] ^ (1 << (at % 8)), at, at + 1));
    expect(() => load(flipped)).toThrow(at < 16 ? HyperboxesError : "corrupt: its checksum does not match");
  }
  expect(() => load(Buffer.concat([bytes, Buffer.of(0)]))).toThrow("corrupt: it has");
});

describe.each(ESTIMATORS.filter(({ backend }) => backend === "wasm"))(
  "damage behind a valid checksum: $name",
  ({ create }) => {
    test("gives a clear error or a working model, and harms no other model", () => {
      const original = create().fit(X, table.y).save();
      const jsonEnd = 20 + new DataView(original.buffer).getUint32(16, true);
      const expected = model.predictProba(X);
      const random = new Random(5);
      const outcomes = { refused: 0, opened: 0 };
      for (let trial = 0; trial < 600; trial++) {
        const damaged = edited(original, (copy, view) => {
          const at = 16 + random.below((trial % 2 ? jsonEnd : copy.length) - 16);
          copy[at] =
            at < jsonEnd
              ? "0123456789-e".charCodeAt(random.below(12))
              : [0, 127, 255, random.below(256)][(trial % 8) >> 1];
          view.setInt32(8, CRC32.buf(copy.subarray(12)), true);
        });
        try {
          const copy = load(damaged);
          const sums = copy.predictProba(X).map((shares) => shares.reduce((a, b) => a + b));
          expect(sums.every((sum) => Math.abs(sum - 1) < 1e-6)).toBe(true);
          expect(copy.predict(X).every((label) => copy.classes.includes(label))).toBe(true);
          outcomes.opened++;
        } catch (error) {
          if (!(error instanceof HyperboxesError)) throw error;
          outcomes.refused++;
        }
      }
      expect(Math.min(outcomes.refused, outcomes.opened)).toBeGreaterThan(30);
      expect(model.predictProba(X)).toEqual(expected);
    });
  },
);
