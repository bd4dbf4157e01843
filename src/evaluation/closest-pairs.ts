import { sequence } from "../core/arrays";
import type { Points } from "./points";

/** Two places in a list of rows, with `first` before `second`. */
interface Pair {
  readonly first: number;
  readonly second: number;
  readonly distance: number;
}

export interface Pairing {
  /** Rows, the closest pair first. Each pair is in list order. */
  readonly pairs: [number, number][];
  readonly leftover: number | undefined;
}

/** `free` ascends, so of equally near places the earliest wins. */
function nearestPair(points: Points, rows: readonly number[], free: readonly number[], place: number): Pair {
  let nearest = -1;
  let least = Infinity;
  for (let at = 0; at < free.length; at++) {
    const other = free[at];
    if (other === place) continue;
    const distance = points.distance(rows[place], rows[other]);
    if (distance < least) {
      least = distance;
      nearest = other;
    }
  }
  return { first: Math.min(place, nearest), second: Math.max(place, nearest), distance: least };
}

/**
 * The result of taking out the closest pair again and again, with ties going to the earliest rows.
 * Two rows that are each other's nearest are paired whatever happens to the rest, so a chain of nearest
 * neighbours finds all pairs in at most 1.5 n scans and linear memory.
 */
export function closestPairs(points: Points, rows: readonly number[]): Pairing {
  const free = [...sequence(rows.length)];
  const chain: number[] = [];
  const pairs: Pair[] = [];
  while (free.length > 1) {
    if (chain.length === 0) chain.push(free[0]);
    const tip = chain[chain.length - 1];
    const pair = nearestPair(points, rows, free, tip);
    const nearest = pair.first === tip ? pair.second : pair.first;
    if (nearest === chain.at(-2)) {
      pairs.push(pair);
      for (const place of chain.splice(-2)) free.splice(free.indexOf(place), 1);
    } else {
      chain.push(nearest);
    }
  }
  pairs.sort((a, b) => a.distance - b.distance || a.first - b.first);
  return {
    pairs: pairs.map(({ first, second }) => [rows[first], rows[second]]),
    leftover: free.length > 0 ? rows[free[0]] : undefined,
  };
}
