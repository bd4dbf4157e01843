import { Random } from "../../src/core/random";

/** "long" if the length passes 6; otherwise "north" on the northern island; otherwise "plain". */
export function birds(seed, rows) {
  const random = new Random(seed);
  const X = Array.from({ length: rows }, () => ({
    length: Math.round(100 * random.next()) / 10,
    island: ["north", "east", "south"][random.below(3)],
    noise: random.below(500),
  }));
  const y = X.map(({ length, island }) => (length > 6 ? "long" : island === "north" ? "north" : "plain"));
  return { X, y };
}
