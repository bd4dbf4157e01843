// Several weighted votes as one, whose members are pooled.

import { sequence, sum } from "../../core/arrays";
import type { Column } from "../../data/columns";
import type { Mixture } from "../../estimator/stream/state";
import { type Boxes, FULL_SCORE, GRID_STEPS } from "../../kernel/contract/prediction";
import { type ByteGrid, scaledAt, stepOf } from "./fitted/grid";
import { type WeightedVote, weightedVote } from "./fitted/weighted-vote";
import { MOST_POOLED_MEMBERS } from "./settings";
import { quantise } from "./stacking";

/** Each column as the first of the grids that has it. */
function commonGrid(grids: readonly ByteGrid[], columns: readonly Column[]): ByteGrid {
  const owners = columns.map(({ kind }, column) =>
    kind === "number" ? grids.find(({ stretches }) => stretches[column] > 0) : undefined,
  );
  return {
    offsets: Float32Array.from(owners, (grid, column) => (grid ?? grids[0]).offsets[column] ?? 0),
    stretches: Float32Array.from(
      owners,
      (grid, column) => grid?.stretches[column] ?? Number(columns[column].kind === "number"),
    ),
    fills: Uint8Array.from(owners, (grid, column) => grid?.fills[column] ?? 0),
  };
}

function movedBoxes(boxes: Boxes, from: ByteGrid, to: ByteGrid): Boxes {
  const { features } = boxes;
  const isMoved = (column: number) =>
    from.stretches[column] > 0 &&
    (from.stretches[column] !== to.stretches[column] || from.offsets[column] !== to.offsets[column]);
  if (!features.some(isMoved)) return boxes;
  const moved = (bounds: Float32Array) =>
    bounds.map((bound, cell) => {
      const column = features[cell % features.length];
      // Step 0 holds missing cells, where they lie apart.
      if (bound === 0 || !isMoved(column)) return bound;
      return (
        stepOf(to.stretches[column] * (scaledAt(from, column, bound * GRID_STEPS) - to.offsets[column])) /
        GRID_STEPS
      );
    });
  return { ...boxes, lower: moved(boxes.lower), upper: moved(boxes.upper) };
}

/** How many members each vote may keep: in proportion to its share, but no more than it has. */
function quotasOf({ terms }: Pick<Mixture<WeightedVote>, "terms">, most: number): number[] {
  const quotas = terms.map(() => 0);
  const claimOf = (term: number) =>
    quotas[term] < terms[term].scorer.members.length ? terms[term].share / (quotas[term] + 0.5) : 0;
  for (let taken = 0; taken < most; taken++) {
    const next = sequence(terms.length).reduce((a, b) => (claimOf(b) > claimOf(a) ? b : a));
    if (claimOf(next) > 0) quotas[next]++;
  }
  return quotas;
}

/** The list that each vote was last pooled into. */
const pools = /* @__PURE__ */ new WeakMap<WeightedVote, readonly Boxes[]>();

/** The kernel keeps its trees by the identity of a list, so a mixture whose weights alone have changed takes the same one. */
function sharedList(members: readonly Boxes[], first: WeightedVote): readonly Boxes[] {
  const isEqual = (list?: readonly Boxes[]) =>
    list?.length === members.length && list.every((boxes, at) => boxes === members[at]);
  const list = [first.members, pools.get(first)].find(isEqual) ?? members;
  pools.set(first, list);
  return list;
}

/** Past `mostMembers`, each vote keeps its heaviest members, which take on the weight of the others. */
export function mixVotes(
  mixture: Omit<Mixture<WeightedVote>, "main">,
  mostMembers = MOST_POOLED_MEMBERS,
): WeightedVote {
  const { terms, columns, record } = mixture;
  const byShare = terms.toSorted((a, b) => b.share - a.share);
  const grid = commonGrid(
    byShare.map(({ scorer }) => scorer.parts.grid),
    columns,
  );
  const [first] = terms;
  if (terms.length === 1 && first.share === 1 && mixture.biases.every((bias) => bias === 0)) {
    const members = sharedList(
      first.scorer.members.map((boxes) => movedBoxes(boxes, first.scorer.parts.grid, grid)),
      first.scorer,
    );
    return weightedVote({ ...first.scorer.parts, members, grid, record });
  }
  const quotas = quotasOf(mixture, mostMembers);
  const pooled = terms.flatMap(({ scorer: { parts }, share }, term) => {
    const { weights, unit } = parts.weighting;
    const kept = sequence(weights.length)
      .sort((a, b) => weights[b] - weights[a] || a - b)
      .subarray(0, quotas[term])
      .sort();
    const factor = (share * unit * FULL_SCORE * sum(weights)) / sum(kept.map((member) => weights[member]));
    return Array.from(kept, (member) => ({
      boxes: movedBoxes(parts.members[member], parts.grid, grid),
      bag: parts.bags[member],
      weight: factor * weights[member],
    }));
  });
  const biases = mixture.biases.map((bias, label) =>
    terms.reduce(
      (total, { scorer: { parts }, share }) =>
        total + share * parts.weighting.unit * parts.weighting.biases[label],
      bias,
    ),
  );
  return weightedVote({
    members: sharedList(
      pooled.map(({ boxes }) => boxes),
      first.scorer,
    ),
    bags: pooled.map(({ bag }) => bag),
    weighting: quantise({ weights: Float64Array.from(pooled, ({ weight }) => weight), biases }),
    grid,
    record,
  });
}
