import { Random } from "../../src/core/random";
import { unpack } from "../../src/file/container";
import { load } from "../../src/index";

/** Each has an address and numbers that no other has. */
export function people(seed, rows) {
  const random = new Random(seed);
  return Array.from({ length: rows }, () => {
    const salary = (3e6 + random.below(9e6)) / 100;
    return {
      email: `person${random.below(1e9)}@example.com`,
      salary,
      savings: 100_003 + random.below(900_000),
      bonus: random.next() < 0.7 ? 0 : (10_001 + 2 * random.below(5e5)) / 100,
      team: ["red", "blue", "green"][random.below(3)],
      leaves: salary < 60_000 !== random.next() < 0.1 ? "yes" : "no",
    };
  });
}

function numbersIn(value) {
  if (typeof value === "number") return [value];
  if (value instanceof Float32Array) return [...value];
  return value && typeof value === "object" && !ArrayBuffer.isView(value)
    ? Object.values(value).flatMap(numbersIn)
    : [];
}

/** The people's values that the file has: as text, as a number of either precision, or as the model's scale encodes them. */
export function leakedValues(file, records) {
  const text = Buffer.from(file).toString("latin1");
  const stored = new Set(numbersIn(unpack(file)).map(Math.fround));
  const { encoder } = load(file).fitted;
  const { lower } = encoder.encode(encoder.read(records));
  const numbers = ["salary", "savings", "bonus"].flatMap((name) =>
    records.flatMap((record, row) => {
      const encoded = lower[encoder.names.indexOf(name) * records.length + row];
      const isFound =
        stored.has(Math.fround(record[name])) ||
        (stored.has(encoded) && !Number.isNaN(encoded) && !isCoarse(encoded));
      return record[name] !== 0 && isFound ? record[name] : [];
    }),
  );
  return [...numbers, ...records.flatMap(({ email }) => (text.includes(email) ? email : []))];
}

/** Such a coordinate is as likely to be in the file by chance. */
function isCoarse(coordinate) {
  return Math.fround(Number(coordinate.toFixed(4))) === coordinate;
}
