// Gabrys's agglomerative learners (2002): every sample starts as a box, and similar boxes merge.

import type { Boxes } from "../../kernel/contract/prediction";
import type { Partner, Similarity } from "../../kernel/contract/training";
import { type BoxList, type LearnerInput, NONE, runRule } from "./learner-input";

const MIN_SIMILARITY = 0.5;

export interface Merging {
  readonly theta: number;
  readonly similarity?: Similarity;
  readonly minSimilarity?: number;
}

function agglomerate(
  input: LearnerInput,
  merging: Merging,
  order: (list: BoxList, partnerOf: (box: number) => Partner | null) => void,
): Boxes {
  const { theta, similarity = "middle-max", minSimilarity = MIN_SIMILARITY } = merging;
  return runRule(input, (list) => {
    list.forEachSample((sample, label, weight) => list.add(sample, label, weight));
    const { editor, counts, labels } = list;
    order(list, (box) =>
      counts[box] > 0 ? editor.bestPartner(box, labels[box], theta, similarity, 1 - minSimilarity) : null,
    );
  });
}

/** The hull takes the lower of the two numbers, which is returned. */
function merge(list: BoxList, a: number, b: number): number {
  const { editor } = list;
  const [kept, gone] = [Math.min(a, b), Math.max(a, b)];
  editor.grow(kept, editor.stage(editor.read(gone, list.newRange())));
  editor.remove(gone);
  list.credit(kept, list.labels[gone], list.counts[gone]);
  list.counts[gone] = 0;
  return kept;
}

function hasUnsetAxes({ ranges, start }: LearnerInput): boolean {
  return ranges.includes(Number.NaN) || Boolean(start?.lower.includes(Number.NaN));
}

/**
 * Whether a box without a partner will never have one. Hulls and rivals only grow, so a pair that failed can pass
 * later only if a box gains a label or an axis, or if it fitted θ and failed for want of similarity.
 */
function isRefusalFinal(input: LearnerInput, { theta, minSimilarity = MIN_SIMILARITY }: Merging): boolean {
  return (
    input.unlabelled === NONE &&
    input.space.gamma.every((gamma) => 1.001 * gamma * theta < 1 - minSimilarity) &&
    !hasUnsetAxes(input)
  );
}

/** AGGLO-2: sweeps of the list, in which each box merges with its best partner. */
export function learnAgglo2(input: LearnerInput, merging: Merging): Boxes {
  const staysAlone = isRefusalFinal(input, merging);
  return agglomerate(input, merging, (list, partnerOf) => {
    const isSettled = new Uint8Array(list.counts.length);
    for (let hasMerged = true; hasMerged; ) {
      hasMerged = false;
      for (let box = 0; box < list.counts.length; box++) {
        const partner = isSettled[box] ? null : partnerOf(box);
        if (!partner) {
          isSettled[box] = Number(staysAlone);
          continue;
        }
        merge(list, box, partner.box);
        hasMerged = true;
      }
    }
  });
}

interface Pair {
  readonly owner: number;
  readonly first: number;
  readonly second: number;
  readonly distance: number;
}

function compare(a: Pair, b: Pair): number {
  return a.distance - b.distance || a.first - b.first || a.second - b.second;
}

/**
 * AGGLO-SM: always the most similar pair. Each box's best pair sits in a tournament tree, and is
 * checked again when it comes to the top, so no matrix of all pairs is needed.
 */
export function learnAggloSm(input: LearnerInput, merging: Merging): Boxes {
  const hasUnset = hasUnsetAxes(input);
  return agglomerate(input, merging, (list, partnerOf) => {
    const size = list.counts.length;
    const tree = new Array<Pair | null>(2 * size + 1).fill(null);
    const refresh = (owner: number): Pair | null => {
      const partner = partnerOf(owner);
      tree[size + owner] = partner && {
        owner,
        first: Math.min(owner, partner.box),
        second: Math.max(owner, partner.box),
        distance: partner.distance,
      };
      for (let node = (size + owner) >> 1; node > 0; node >>= 1) {
        const [left, right] = [tree[2 * node], tree[2 * node + 1]];
        tree[node] = !left || (right && compare(right, left) < 0) ? right : left;
      }
      return tree[size + owner];
    };
    const refreshAll = () => {
      for (let box = 0; box < size; box++) refresh(box);
    };
    const isUnsetIn = (box: number) =>
      list.editor
        .read(box, list.newRange())
        .map((bound) => Number(Number.isNaN(bound)))
        .join();
    refreshAll();
    for (let best = tree[1]; best; best = tree[1]) {
      const current = refresh(best.owner);
      if (!current || compare(current, best) !== 0) continue;
      // A box that gains a label or an axis may stop blocking pairs that failed before.
      const mayUnblock =
        list.labels[best.first] !== list.labels[best.second] ||
        (hasUnset && isUnsetIn(best.first) !== isUnsetIn(best.second));
      refresh(merge(list, best.first, best.second));
      if (mayUnblock) refreshAll();
    }
  });
}
