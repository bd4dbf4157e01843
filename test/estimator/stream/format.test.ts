import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Random } from "../../../src/core/random";
import { pack, unpack } from "../../../src/file/container";
import { BoostedHyperboxes, HyperboxesError, load } from "../../../src/index";
import { concept, feed, reopened } from "./support";

/** Each object or list in the document, with each of its first keys. */
function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value)
    .slice(0, Array.isArray(value) || ArrayBuffer.isView(value) ? 2 : Infinity)
    .flatMap((key) => (key === "scorer" || key === "base" ? [] : [[value, key], ...placesIn(value[key])]));
}

test.each([false, true])(
  "a damaged stream gives a clear error or a model that goes on, with keptRows %s",
  (keptRows) => {
    const model = feed(feed(new BoostedHyperboxes(), concept(1, 60, 0), 30, reopened), concept(2, 40, 0), 20);
    const [file, more, random] = [model.save({ keptRows }), concept(3, 40, 0), new Random(1)];
    let refused = 0;
    for (let trial = 0; trial < 120; trial++) {
      const document = unpack(file);
      const places = placesIn(document.stream);
      const [holder, key] = places[random.below(places.length)];
      holder[key] = [0, -1, 7, 1e9, null, []][random.below(6)];
      try {
        const [shares] = reopened(load(pack(document)).partialFit(more.X, more.y)).predictProba(more.X);
        expect(shares[0] + shares[1]).toBeCloseTo(1);
      } catch (error) {
        if (!(error instanceof HyperboxesError)) throw new Error(`${key} = ${holder[key]}`, { cause: error });
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(30);
    expect(refused).toBeLessThan(110);
  },
);

test("the rows of a released file stay in a checkpoint, and leave a default file", () => {
  const file = readFileSync(new URL("../../released/format-1/default-continuing.hbx", import.meta.url));
  const { held, scorer, ...rest } = unpack(file);
  const rowsIn = (bytes) => unpack(load(bytes).save({ keptRows: true })).stream.checkpoint.memory.X.length;
  expect(rowsIn(file)).toBe(held?.X.length ?? scorer.reservoir.labels.length);
  expect(rowsIn(pack({ ...rest, scorer }))).toBe(scorer.reservoir.labels.length);
  expect(scorer.reservoir.labels.length).toBeGreaterThan(0);
  expect(rowsIn(load(file).save())).toBe(0);
  const row = load(file).columns.map(() => null);
  expect(load(pack({ ...rest, scorer })).partialFit([row], ["new"]).classes).toContain("new");
});
