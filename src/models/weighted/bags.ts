import { sum } from "../../core/arrays";
import { firstCopies, originalsByClass } from "../../data/duplicates";
import type { TrainingSet } from "../../data/training-set";
import type { Bags } from "../../inspect/novelty/held-out-members";
import { bagRows } from "./candidate";
import type { WeightedVote } from "./fitted/weighted-vote";

/**
 * The rows of `set` that each member of a fresh fit learnt. The members may have been given the set without its copies,
 * which keeps the order of the rows. Undefined if rows were also added or thinned, so that they cannot be traced.
 */
export function bagsOf({ record, parts }: WeightedVote, set: TrainingSet, seed: number): Bags | undefined {
  const { samples, labels, classCount, rowWeights } = set;
  const drawn = record.groups ?? [];
  const isWhole = !rowWeights && sum(record.classSizes) === samples.rows;
  const groups = isWhole ? drawn : originalsByClass(firstCopies(samples, labels), labels, classCount);
  if (drawn.length === 0 || groups.some(({ length }, label) => length !== drawn[label].length))
    return undefined;
  return (member) => bagRows(groups, seed, parts.bags[member]);
}
